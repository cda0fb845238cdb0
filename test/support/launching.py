"""A launch file as a launch_testing description."""

from launch import LaunchDescription
from launch.actions import IncludeLaunchDescription
from launch_testing.actions import ReadyToTest

from show_and_tell_app.nodes.launching import SHARE


def describe(name, **arguments):
    file = str(SHARE / "launch" / f"{name}.launch.py")
    included = IncludeLaunchDescription(file, launch_arguments=arguments.items())
    return LaunchDescription([included, ReadyToTest()])
