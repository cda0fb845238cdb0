"""The `rviz` command: RViz with this package's config, in whatever frame the markers have."""

import os
import shutil
import sys
from pathlib import Path

import rclpy
from ament_index_python.packages import get_package_share_directory
from rclpy.executors import ExternalShutdownException
from rclpy.task import Future
from visualization_msgs.msg import MarkerArray

from show_and_tell_app.nodes import qos


def main() -> None:
    """Wait for the first markers and start RViz in their frame, which differs from camera to
    camera.
    """
    if not shutil.which("rviz2"):
        sys.exit("RViz is missing. Run: sudo apt install ros-jazzy-rviz2")
    rclpy.init(args=sys.argv)
    node, first = rclpy.create_node("rviz_starter"), Future()
    node.create_subscription(MarkerArray, "markers", first.set_result, qos.NEWEST)
    node.get_logger().info(f"waiting for {node.resolve_topic_name('markers')}")
    try:
        rclpy.spin_until_future_complete(node, first)
    except (KeyboardInterrupt, ExternalShutdownException):
        return
    rclpy.try_shutdown()
    if not first.done():
        return
    frame = first.result().markers[0].header.frame_id
    config = Path(get_package_share_directory("show_and_tell"), "config", "show_and_tell.rviz")
    os.execvp("rviz2", ["rviz2", "-d", config, *(["-f", frame] if frame else []), *sys.argv[1:]])
