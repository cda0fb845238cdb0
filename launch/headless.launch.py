"""A simulated tutor teaches the robot, prints accuracy and cost, and shuts everything down."""

from launch import LaunchContext, LaunchDescription
from launch.actions import IncludeLaunchDescription, OpaqueFunction
from launch_ros.actions import Node

from show_and_tell_app.components.settings import THROWAWAY, TutorSettings
from show_and_tell_app.nodes import launching
from show_and_tell_app.nodes.launching import SHARE, argument, specs

SETTINGS = specs(TutorSettings, "labels", "objects", "tests", "seed", "style")


def start_tutor(context: LaunchContext) -> list[Node]:
    return [launching.node(context, "simulated_tutor", SETTINGS, ends_launch=True)]


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            argument("namespace", "headless", "Keeps the lesson apart from a real robot."),
            argument("memory", THROWAWAY, "The memory file. By default nothing is kept."),
            launching.params_file_argument("headless.yaml"),
            *launching.setting_arguments(SETTINGS),
            IncludeLaunchDescription(str(SHARE / "launch" / "robot.launch.py")),
            OpaqueFunction(function=start_tutor),
        ]
    )
