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
