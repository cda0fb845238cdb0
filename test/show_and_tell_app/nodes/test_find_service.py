"""`find` and the standard outputs, fed with a scene whose geometry is known."""

import os
import signal
import subprocess
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest
from geometry_msgs.msg import PoseStamped, TransformStamped, Vector3
from show_and_tell import msg, srv
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from colour_learner.values import Label, Lesson, Scene, SceneObject, View
from colour_learner.vision.geometry.placement import placed
from colour_learner.vision.samples import cut_sample
from show_and_tell_app.nodes import qos, scene_outputs
from show_and_tell_app.nodes.conversions.geometry import (
    point_from_msg,
    point_to_msg,
    pose_to_msg,
    surface_to_msg,
)
from show_and_tell_app.nodes.conversions.images import compressed_to_msg, photo_to_msg
from show_and_tell_app.nodes.conversions.knowledge import lesson_to_msg
from show_and_tell_app.nodes.conversions.scenes import header_to_msg, scene_to_msg
from support.ray_casting import Viewpoint
from support.ros import PATIENCE, Camera, Inbox, executable

VIEWPOINT, SIZE, STAMP = Viewpoint(), (0.12, 0.04, 0.03), 50 * 10**9
REGION, FRAME = VIEWPOINT.box(0.02, 0.1, SIZE, 0.5)
VIEW = View("v", (cut_sample(FRAME.image, REGION),))
BAR = placed(SceneObject("a", REGION.box, view=VIEW), REGION, FRAME, VIEWPOINT.plane)
SCENE = Scene((BAR,), width=640, height=480, stamp_ns=STAMP, frame_id="lens")
SCENE = replace(SCENE, plane=VIEWPOINT.plane.coefficients)


def teach_red(graph):
    lesson = lesson_to_msg(Lesson("l", VIEW, (Label("colour", "red"),)))
    assert not graph.call(srv.Teach, "teach", id="l", view=lesson.view, labels=lesson.labels).error


def start_seeing(graph, **parameters):
    graph.start("concept_learner", attributes="colour", **parameters)
    teach_red(graph)
    message = scene_to_msg(SCENE, [VIEW], {BAR.surface: "s"})
    message.surfaces = [surface_to_msg(BAR.surface, "s")]
    Camera(graph, message, topic="views")
    graph.listen(msg.Scene, "scene").wait()


def test_a_match_has_its_mask_box_and_points_and_a_burst_of_calls_is_answered(graph):
    start_seeing(graph)
    assert not graph.call(srv.Find, "find", phrase="red").matches[0].points.data
    (match,) = graph.call(srv.Find, "find", phrase="red", with_points=True).matches
    assert (np.reshape(match.mask.data, (match.mask.height, -1)) == 255 * REGION.mask).all()
    points = np.frombuffer(match.points.data, "<f4").reshape(match.points.width, 3)
    assert (points == BAR.surface.points).all() and match.points.header.frame_id == "lens"
    assert point_from_msg(match.object.oriented_box.pose.position) == BAR.oriented_box.centre

    answers = Inbox("find")
    client = graph.node.create_client(srv.Find, "find", qos_profile=qos.REQUESTS)
    assert client.wait_for_service(PATIENCE)
    learner = graph.processes[0].process
    learner.send_signal(signal.SIGSTOP)  # So that all are waiting at once.
    for _ in range(50):
        client.call_async(srv.Find.Request(phrase="red")).add_done_callback(answers.put)
    learner.send_signal(signal.SIGCONT)
    answers.wait(start=49)


def test_a_target_frame_that_cannot_be_had_is_an_error(graph):
    cause = "no transform from 'lens' to 'moon'" if find_spec("tf2_ros") else "needs tf2_ros"
    start_seeing(graph, target_frame="moon")
    markers = graph.listen(MarkerArray, "markers")
    answer = graph.call(srv.Find, "find", phrase="red")
    assert (answer.status, answer.matches) == (answer.NO_TRANSFORM, [])
    assert cause in answer.reason
    graph.diagnostics("concept_learner: target_frame")(cause)
    assert graph.call(srv.Find, "find", phrase="red", target_frame="lens").status == answer.FOUND
    assert not markers.items


def test_positions_come_in_the_target_frame_as_it_was_at_the_images_stamp(graph):
    pytest.importorskip("tf2_ros", reason="the private ROS has no tf2_ros")
    from tf2_msgs.msg import TFMessage

    def camera_pose(seconds):
        """The camera travels along x at 1 m/s."""
        pose = TransformStamped(header=header_to_msg(STAMP + seconds * 10**9, "table"))
        pose.child_frame_id, place = "lens", VIEWPOINT.to_table
        pose.transform.translation = point_to_msg(
            np.add(place.translation, (seconds, 0, 0)), Vector3
        )
        pose.transform.rotation = pose_to_msg((0, 0, 0), place.rotation).orientation
        return pose

    start_seeing(graph, target_frame="table")
    planes = graph.listen(PoseStamped, "support_plane")
    Camera(graph, TFMessage(transforms=[camera_pose(-1), camera_pose(2)]), topic="/tf")
    plane = planes.wait()
    assert plane.header.frame_id == "table"
    assert (plane.pose.position.z, plane.pose.orientation.w) == pytest.approx((0, 1), abs=1e-6)
    answer = graph.call(srv.Find, "find", phrase="red", with_points=True)
    assert answer.header == answer.matches[0].points.header == header_to_msg(STAMP, "table")
    box = answer.matches[0].object.oriented_box
    assert point_from_msg(box.pose.position) == pytest.approx((0.02, 0.1, 0.015), abs=0.005)
    assert box.yaw == pytest.approx(0.5, abs=0.05)


def test_a_held_photo_is_not_the_camera_to_a_learner_that_starts_later(graph):
    graph.start("perception", attributes="colour")
    views = graph.listen(msg.Scene, "views")
    graph.publish("photo", photo_to_msg(FRAME.image, "photo"))
    views.wait()
    Camera(graph, compressed_to_msg(FRAME.image, Header()))
    views.wait(lambda scene: scene.has_camera)
    scenes = graph.listen(msg.Scene, "scene")
    graph.start("concept_learner", attributes="colour")
    teach_red(graph)
    assert scenes.wait().still
    assert graph.call(srv.Find, "find", phrase="red").status == "no_fresh_frame"
    assert graph.call(srv.Find, "find", phrase="red", pictures_too=True).status == "found"


def test_the_marker_is_the_oriented_box_and_its_text_has_narrow_spaces():
    _, box, name = scene_outputs.markers(SCENE, Header()).markers
    assert box.pose == pose_to_msg(BAR.oriented_box.centre, BAR.oriented_box.orientation)
    assert point_from_msg(box.scale) == BAR.oriented_box.size
    assert 0 < name.scale.x < name.scale.z


def test_detections_in_3d():
    pytest.importorskip("vision_msgs", reason="the private ROS has no vision_msgs")
    (found,) = scene_outputs.detections_3d(SCENE, Header()).detections
    assert (found.id, point_from_msg(found.bbox.size)) == ("a", BAR.oriented_box.size)
    assert point_from_msg(found.bbox.center.position) == BAR.oriented_box.centre


def test_rviz_is_started_in_the_cameras_own_frame(graph, tmp_path):
    (tmp_path / "rviz2").write_text('#!/bin/sh\necho "$@"\n')
    (tmp_path / "rviz2").chmod(0o755)
    Camera(
        graph, scene_outputs.markers(SCENE, Header(frame_id="lens")), qos.NEWEST, topic="markers"
    )
    command = [executable("rviz"), "--ros-args", "-r", f"__ns:={graph.namespace}"]
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    started = subprocess.check_output(command, env=environment, text=True, timeout=PATIENCE)
    assert "show_and_tell.rviz -f lens" in started
