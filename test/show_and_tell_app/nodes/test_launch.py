"""Runs the launch_testing cases, each in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from ament_index_python.packages import get_packages_with_prefixes

from support.app import ROOT

LOOPBACK_ONLY = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up multicast on && exec "$@"',
    "-",
]


@pytest.mark.timeout(300)
@pytest.mark.parametrize(
    "name, packages, prefix",
    [
        ("headless", [], []),
        ("robot", [], []),
        ("gazebo", ["ros_gz_sim", "ros_gz_bridge"], LOOPBACK_ONLY),
    ],
    ids=["headless", "robot", "gazebo"],
)
def test_launch_file(name, packages, prefix):
    missing = {"launch_ros", "launch_testing", *packages} - get_packages_with_prefixes().keys()
    if missing:
        pytest.skip(f"needs {', '.join(sorted(missing))}")
    if prefix and subprocess.run([*prefix, "true"], capture_output=True).returncode:
        pytest.skip("needs iproute2, and permission to make a network namespace")
    case = Path(__file__).with_name("launch_cases") / f"{name}.py"
    result = subprocess.run(
        [*prefix, sys.executable, "-m", "launch_testing.launch_test", case],
        env=os.environ | {"PYTHONPATH": f"{ROOT / 'test'}:{os.environ['PYTHONPATH']}"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "\nOK" in result.stdout + result.stderr
