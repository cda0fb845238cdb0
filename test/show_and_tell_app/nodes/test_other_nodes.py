"""What other nodes get from the robot."""

import subprocess
import sys

import numpy as np
import pytest
from sensor_msgs.msg import CameraInfo, Image
from show_and_tell import msg, srv
from std_msgs.msg import Header
from visualization_msgs.msg import Marker, MarkerArray

from colour_learner.values import Belief, Guess, Scene, SceneObject
from show_and_tell_app.nodes import qos, scene_outputs
from show_and_tell_app.nodes.conversions.images import image_to_msg
from show_and_tell_app.nodes.conversions.scenes import header_to_msg
from show_and_tell_app.table import Table
from support.app import ROOT
from support.ros import PATIENCE, Camera


def test_the_example_client_finds_what_was_taught(graph):
    def ask(phrase):
        command = [sys.executable, ROOT / "examples" / "find_object.py", *phrase.split()]
        command += ["--ros-args", "-r", f"__ns:={graph.namespace}"]
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)

    graph.start_robot()
    table = Table(1)
    for colour in ("blue", "red") * 3:
        graph.show(table.next(colour, "cube").image)
        graph.say(f"this is a {colour} cube")
    assert ask("the red cube").stdout.startswith("Found at [")
    assert "absent" in ask("the blue cube").stderr


def test_with_depth_there_are_positions_and_markers_until_the_frames_stop(graph):
    shown = Table(1).next("red", "cube", place=(400, 300))
    header = header_to_msg(5 * 10**9, "lens")
    millimetres = np.where(shown.mask, 740, 800).astype("<u2")
    depth = Image(header=header, height=480, width=640, encoding="16UC1", step=1280)
    depth.data = millimetres.tobytes()
    info = CameraInfo(width=640, height=480, k=[600.0, 0, 320, 0, 600, 240, 0, 0, 1])
    graph.start_robot()
    markers = graph.listen(MarkerArray, "markers")
    Camera(graph, depth, topic="depth")
    Camera(graph, info, topic="camera_info")
    camera = Camera(graph, image_to_msg(shown.image, header))
    graph.turns.wait()
    graph.say("this is a red cube")
    named = markers.next(lambda array: any(m.text == "red cube" for m in array.markers))
    assert [marker.type for marker in named.markers[1:]] == [Marker.CUBE, Marker.TEXT_VIEW_FACING]

    answer = graph.call(srv.Find, "find", phrase="the red cube")
    assert (answer.status, answer.header) == (answer.FOUND, header)
    point, (rows, columns) = answer.matches[0].object.position, np.nonzero(shown.mask)
    expected = [(columns.mean() - 320) / 600 * 0.74, (rows.mean() - 240) / 600 * 0.74, 0.74]
    assert [point.x, point.y, point.z] == pytest.approx(expected, abs=0.02)
    assert graph.call(srv.Find, "find", phrase="the sako cube").unknown_words == ["sako"]

    camera.timer.cancel()
    graph.diagnostics("perception: camera")("no camera")
    assert graph.call(srv.Find, "find", phrase="the red cube").status == answer.NO_FRESH_FRAME
    assert graph.call(srv.Find, "find", phrase="red " * 999).status == answer.NOT_UNDERSTOOD
    graph.show(shown.image)
    for pictures_too, status in ((False, answer.NO_FRESH_FRAME), (True, answer.FOUND)):
        assert (
            graph.call(srv.Find, "find", phrase="red", pictures_too=pictures_too).status == status
        )


def test_detections():
    pytest.importorskip("vision_msgs", reason="vision_msgs is not installed")
    beliefs = {"colour": Belief((Guess("red", 0.5),), True), "shape": Belief()}
    thing = SceneObject("a", (10, 20, 30, 60), position=(0, 0, 1), size=(1, 1, 1), beliefs=beliefs)
    (found,) = scene_outputs.detections(Scene((thing,)), Header()).detections
    (result,) = found.results
    assert (found.id, found.bbox.center.position.y, found.bbox.size_x) == ("a", 40, 20)
    assert (result.hypothesis.class_id, result.hypothesis.score) == ("red", 0.5)
    assert result.pose.pose.position.z == 1


def test_modes_switch_while_the_robot_runs(graph):
    graph.start_robot()
    table, vocabularies = Table(1), graph.listen(msg.Vocabulary, "vocabulary", qos.LATCHED)

    def switch(mode):
        assert graph.set_parameter("concept_learner", "mode", mode).successful
        vocabularies.wait(lambda vocabulary: vocabulary.mode == mode)
        return graph.show(table.next("blue").image)

    def words():
        return [word.word for word in graph.call(srv.Teach, "teach").vocabulary.words]

    graph.show(table.next("red").image)
    graph.say("the colour is red")
    switch("visitor")
    graph.say("the colour is blue")
    assert "visitor" in graph.say("forget red").error
    assert words() == ["blue", "red"]
    assert not {act.act for act in switch("answer_only").acts} & {"ask", "polar", "do_not_know"}
    graph.say("the colour is sako")
    assert switch("paused").text == graph.say("the colour is sako").text == ""
    assert words() == ["blue", "red"]
