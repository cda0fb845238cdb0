"""Depth and its calibration, from the camera's topics to positions."""

from array import array

import cv2
import numpy as np
import pytest
from geometry_msgs.msg import TransformStamped, Vector3
from sensor_msgs.msg import CameraInfo, Image
from show_and_tell import msg

from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.conversions.geometry import point_from_msg, point_to_msg, pose_to_msg
from show_and_tell_app.nodes.conversions.images import compressed_to_msg
from show_and_tell_app.nodes.conversions.scenes import header_to_msg
from support.ray_casting import Viewpoint
from support.ros import Camera

HEADER = header_to_msg(5 * 10**9, "lens")
INFO = CameraInfo(width=640, height=480, k=[525.0, 0, 319.5, 0, 525, 239.5, 0, 0, 1])


def depth_to_msg(metres, header=HEADER):
    small = cv2.resize(metres, (320, 240), interpolation=cv2.INTER_NEAREST_EXACT)
    data = array("B", small.astype("<f4").tobytes())
    return Image(header=header, height=240, width=320, encoding="32FC1", step=1280, data=data)


def test_each_fault_of_depth_is_reported_until_it_is_mended(graph):
    _, frame = Viewpoint(90).box(0, 0, (0.1, 0.1, 0.05), 0)
    graph.start("perception")
    reported, views = graph.diagnostics("perception: camera"), graph.listen(msg.Scene, "views")
    Camera(graph, compressed_to_msg(frame.image, HEADER))
    depth = Camera(graph, depth_to_msg(frame.depth), topic="depth")
    reported(f"no intrinsics on {graph.namespace}/camera_info")
    graph.publish("camera_info", CameraInfo(k=[np.nan] * 9), qos.LATCHED)
    reported("not finite")
    graph.publish("camera_info", INFO)
    for faulty, cause in (
        (depth_to_msg(frame.depth * 1000), "units"),
        (depth_to_msg(frame.depth * 0), "all zero"),
        (depth_to_msg(frame.depth, header_to_msg(9 * 10**9, "lens")), "4.0 s apart"),
        (depth_to_msg(frame.depth, header_to_msg(5 * 10**9, "infrared")), "use aligned depth"),
    ):
        depth.frame = faulty
        reported(cause)
    depth.frame = depth_to_msg(frame.depth)
    reported("fine")
    (thing,) = views.next(lambda scene: any(o.has_position for o in scene.objects)).objects
    assert thing.position.z == pytest.approx(0.55, abs=0.002)
    depth.timer.cancel()
    reported(f"no depth arrives on {graph.namespace}/depth")


def test_a_command_comes_in_the_target_frame(graph):
    pytest.importorskip("tf2_ros", reason="the private ROS has no tf2_ros")
    from tf2_msgs.msg import TFMessage

    view, on_table = Viewpoint(), header_to_msg(5 * 10**9, "table")
    _, frame = view.box(0.02, 0.1, (0.06, 0.06, 0.06), 0.5)
    mount = TransformStamped(header=on_table, child_frame_id="lens")
    mount.transform.translation = point_to_msg(view.to_table.translation, Vector3)
    mount.transform.rotation = pose_to_msg((0, 0, 0), view.to_table.rotation).orientation
    graph.start_robot(target_frame="table")
    commands = graph.listen(msg.Command, "command")
    Camera(graph, TFMessage(transforms=[mount]), topic="/tf")
    graph.publish("camera_info", INFO, qos.LATCHED)
    Camera(graph, depth_to_msg(frame.depth), topic="depth")
    Camera(graph, compressed_to_msg(frame.image, HEADER))
    graph.turns.wait()
    graph.listen(msg.Scene, "scene").wait(lambda scene: any(o.has_position for o in scene.objects))
    graph.say("pick it up")
    command = commands.wait()
    assert command.header == on_table
    centre = point_from_msg(command.match.object.oriented_box.pose.position)
    assert centre == pytest.approx((0.02, 0.1, 0.03), abs=0.005)
