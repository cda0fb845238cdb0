"""For pip. colcon builds with CMakeLists.txt and never runs this."""

from pathlib import Path
from xml.etree import ElementTree

from setuptools import find_packages, setup

HERE = Path(__file__).parent
MANIFEST = ElementTree.parse(HERE / "package.xml")
PACKAGES = ("colour_learner", "dialogue_manager", "show_and_tell_app")
DATA_FILES = (
    "*.css",
    "*.html",
    "*.js",
    "*.json",
    "*.npy",
    "*.npz",
    "*.sql",
    "*.svg",
    "*.toml",
    "*.txt",
)


def requirements(name: str) -> list[str]:
    lines = (HERE / "requirements" / f"{name}.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


setup(
    name=MANIFEST.findtext("name"),
    version=MANIFEST.findtext("version"),
    description=MANIFEST.findtext("description"),
    license=MANIFEST.findtext("license"),
    python_requires=">=3.11",
    packages=find_packages(include=[f"{package}*" for package in PACKAGES]),
    package_data={"": [f"**/{pattern}" for pattern in DATA_FILES]},
    install_requires=requirements("base"),
    extras_require={"test": requirements("test")},
    # Not the nodes of setup.cfg, which need the messages that only colcon builds.
    entry_points={"console_scripts": ["show-and-tell = show_and_tell_app.cli.main:main"]},
)
