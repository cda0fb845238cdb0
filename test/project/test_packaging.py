import os
import shutil
import subprocess
import sys
import zipfile

from show_and_tell_app.version import version
from support.app import ROOT, cli

PACKAGES = ("colour_learner", "dialogue_manager", "show_and_tell_app")


def test_the_wheel_holds_every_file_and_runs_elsewhere(tmp_path):
    source, unpacked = tmp_path / "source", tmp_path / "unpacked"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info")
    )
    wanted = {str(p.relative_to(source)) for name in PACKAGES for p in (source / name).rglob("*.*")}
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(tmp_path / f"show_and_tell-{version()}-py3-none-any.whl") as wheel:
        assert wanted - set(wheel.namelist()) == set()
        wheel.extractall(unpacked)

    arguments = ["demo", "--objects", "5", "--tests", "2"]
    command = [sys.executable, "-m", "show_and_tell_app.cli", *arguments]
    assert subprocess.check_output(command, cwd=unpacked, text=True) == cli(*arguments).stdout
    commands = next(unpacked.glob("*.dist-info/entry_points.txt")).read_text()
    assert commands.split() == [
        "[console_scripts]",
        "show-and-tell",
        "=",
        "show_and_tell_app.cli.main:main",
    ]


def test_what_the_launch_files_import_needs_only_numpy():
    """`ros2 launch` runs on the system's Python, which has none of the other requirements."""
    code = (
        "import sys, numpy; before = set(sys.modules)\n"
        "import show_and_tell_app.components.settings, show_and_tell_app.page.settings\n"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    imported = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    public = {name for name in imported if not name.startswith(("_", "cython"))}
    assert public <= {*sys.stdlib_module_names, *PACKAGES, "numpy"}


def test_an_older_ros_is_refused_by_name():
    humble = os.environ | {"AMENT_PREFIX_PATH": "/opt/ros/humble", "ROS_DISTRO": "humble"}
    result = subprocess.run([ROOT / "run", "setup"], env=humble, capture_output=True, text=True)
    assert result.returncode == 1 and "humble is not supported" in result.stderr
