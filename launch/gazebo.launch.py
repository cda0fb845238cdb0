"""The robot at a table in Gazebo Harmonic, taught by you or by the simulated tutor."""

import os
import shlex
import signal
from contextlib import suppress
from pathlib import Path

from ament_index_python.packages import get_package_share_directory
from launch import Action, LaunchContext, LaunchDescription
from launch.actions import IncludeLaunchDescription, OpaqueFunction, RegisterEventHandler
from launch.event_handlers import OnProcessStart, OnShutdown
from launch.events.process import ProcessStarted
from launch_ros.actions import Node

from show_and_tell_app.components.settings import THROWAWAY, GazeboSettings
from show_and_tell_app.nodes import launching
from show_and_tell_app.nodes.launching import SHARE, argument, is_on, specs

SETTINGS = specs(GazeboSettings, "objects", "tests", "seed", "style")


def start_simulation(context: LaunchContext) -> list[Action]:
    # ros_gz_sim hands these to a shell.
    gz_args = ["-r", str(SHARE / "worlds" / "table.sdf")]
    gz_args += [] if is_on(context, "gui") else ["-s", "--headless-rendering"]
    gazebo = IncludeLaunchDescription(
        str(Path(get_package_share_directory("ros_gz_sim"), "launch", "gz_sim.launch.py")),
        launch_arguments={"gz_args": shlex.join(gz_args), "on_exit_shutdown": "true"}.items(),
    )
    bridge = Node(
        package="ros_gz_bridge",
        executable="parameter_bridge",
        namespace=context.launch_configurations["namespace"] or None,
        parameters=[{"config_file": str(SHARE / "config" / "gazebo_bridge.yaml")}],
    )
    tutor = launching.node(
        context, "gazebo_tutor", SETTINGS, ends_launch=True, simulated=is_on(context, "simulated")
    )
    return [RegisterEventHandler(OnProcessStart(on_start=end_with_launch)), gazebo, bridge, tutor]


def end_with_launch(started: ProcessStarted, _: LaunchContext) -> list[Action]:
    """launch signals only the shell that ros_gz_sim starts, which would leave Gazebo running."""

    def interrupt_children(*_: object) -> None:
        with suppress(OSError):  # It has ended already.
            for child in (
                Path(f"/proc/{started.pid}/task/{started.pid}/children").read_text().split()
            ):
                os.kill(int(child), signal.SIGINT)

    if not started.process_name.startswith("gazebo-"):
        return []
    return [RegisterEventHandler(OnShutdown(on_shutdown=interrupt_children))]


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            argument("gui", True, "Open Gazebo's window."),
            argument("simulated", False, "Let the simulated tutor teach and test, and then end."),
            argument("page", True, "Serve the teaching page."),
            argument("memory", THROWAWAY, "The memory file. By default nothing is kept."),
            argument("use_sim_time", True, "Follow /clock."),
            *launching.setting_arguments(SETTINGS),
            IncludeLaunchDescription(str(SHARE / "launch" / "robot.launch.py")),
            OpaqueFunction(function=start_simulation),
        ]
    )
