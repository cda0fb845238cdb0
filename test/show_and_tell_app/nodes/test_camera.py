import os
from array import array
from functools import partial

import cv2
import numpy as np
import pytest
from sensor_msgs.msg import Image
from show_and_tell import msg
from std_msgs.msg import Header

from show_and_tell_app.nodes import large_frames, qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.camera import CameraSubscriber
from show_and_tell_app.nodes.conversions.images import compressed_to_msg, image_to_msg
from show_and_tell_app.table import Table
from support.ros import Camera

needs_room = pytest.mark.skipif(
    not large_frames.kernel_has_room(), reason="needs a larger net.core.rmem_max"
)


def yuyv(image, header):
    y, u, v = cv2.split(cv2.cvtColor(image, cv2.COLOR_BGR2YUV))
    chroma = np.dstack([u[:, ::2], v[:, ::2]]).reshape(y.shape)
    data = array("B", np.dstack([y, chroma]).tobytes())
    return Image(header=header, height=480, width=640, encoding="yuv422_yuy2", step=1280, data=data)


@pytest.mark.parametrize(
    "encode, profile",
    [
        (image_to_msg, qos.NEWEST),
        (yuyv, qos.NEWEST),
        pytest.param(yuyv, qos.NEWEST_BEST_EFFORT, marks=needs_room),
        (compressed_to_msg, qos.NEWEST),
        (compressed_to_msg, qos.NEWEST_BEST_EFFORT),
    ],
)
def test_any_camera_is_seen_with_nothing_to_configure(graph, encode, profile):
    shown = Table(1).next("red", "cube")
    graph.start("perception")
    views = graph.listen(msg.Scene, "views")
    Camera(graph, encode(shown.image, Header(frame_id="lens")), profile)
    scene = views.wait(lambda scene: scene.topic)
    assert scene.header.frame_id == "lens"
    assert list(scene.objects[0].box) == pytest.approx(shown.box, abs=8)


@needs_room
def test_a_best_effort_cameras_large_frames_arrive(graph):
    graph.start("perception")
    views = graph.listen(msg.Scene, "views")
    Camera(graph, image_to_msg(Table(1).next().image, Header()), qos.NEWEST_BEST_EFFORT)
    views.wait(start=90)  # Through shared memory, about one in fifty comes whole.


def test_a_silent_best_effort_camera_is_reported_with_its_likely_cause(graph):
    graph.start("perception")
    reported = graph.diagnostics("perception: camera")
    assert "best-effort" not in reported("no camera").message
    graph.node.create_publisher(Image, "image", qos.NEWEST_BEST_EFFORT)
    reported("sysctl -w net.core.rmem_max")


def test_large_frames_on_a_small_kernel_buffer_are_reported_with_the_remedy(graph, monkeypatch):
    monkeypatch.setattr(large_frames, "kernel_has_room", lambda: False)
    reported = graph.diagnostics("probe: camera")
    graph.node.every = partial(ComponentNode.every, graph.node)
    graph.node.diagnose = partial(ComponentNode.diagnose, graph.node)
    CameraSubscriber(graph.node, lambda _: None)
    Camera(graph, image_to_msg(np.zeros((720, 1280, 3), np.uint8), Header()))
    assert "sysctl -w net.core.rmem_max" in reported("2.8 MB are often lost").message


@pytest.mark.parametrize("variable", [large_frames.PROFILE_VARIABLE, "FASTDDS_BUILTIN_TRANSPORTS"])
def test_a_users_own_dds_settings_are_left_alone(monkeypatch, variable):
    monkeypatch.setattr(large_frames, "kernel_has_room", lambda: True)
    monkeypatch.setattr(os, "environ", {**os.environ, variable: "mine"})
    before = dict(os.environ)
    large_frames.receive_large_frames()
    assert os.environ == before


def test_a_sixteen_bit_camera_is_dark_when_the_light_goes_out(graph):
    def frame(level):
        data = array("B", np.full((48, 64, 3), level << 8, "<u2").tobytes())
        header = Header(frame_id=f"level_{level}")
        return Image(header=header, height=48, width=64, encoding="bgr16", step=384, data=data)

    graph.start("perception")
    drawn = graph.listen(Image, "annotated", qos.NEWEST)
    camera = Camera(graph, frame(200))
    drawn.wait()
    camera.frame = frame(12)
    assert np.median(drawn.wait(lambda image: image.header.frame_id == "level_12").data) == 12


def test_diagnostics_tell_no_camera_from_slow_from_fine_from_unreadable(graph):
    node = graph.start("perception")
    reported = graph.diagnostics("perception: camera")
    reported(f"waiting for frames on {graph.namespace}/image")
    node.log.wait(lambda line: f"{graph.namespace}/image" in line)
    frame = image_to_msg(Table(1).next().image, Header())
    camera = Camera(graph, frame, rate=1)
    reported("slow")
    camera.timer.timer_period_ns = 50_000_000
    reported("fine")
    frame.encoding = "hologram"
    reported("hologram")
    assert sum("hologram" in line for line in node.log.items) == 1


def test_attend_changes_the_topic_and_the_annotated_image_follows(graph):
    picture = Table(2).several(3)
    graph.start_robot()
    scenes = graph.listen(msg.Scene, "scene")
    graph.show(picture.image)
    last = scenes.wait().objects[-1]
    graph.publish("attend", msg.Attend(object_id=last.id))
    scenes.wait(lambda scene: scene.topic == last.id)
    graph.turns.wait(lambda turn: turn.object_id == last.id)
    drawn = graph.listen(Image, "annotated").wait()
    assert (drawn.width, drawn.height) == (640, 480)
    assert bytes(drawn.data) != picture.image.tobytes()


def test_the_scenes_topic_follows_the_talk(graph):
    table = Table(2)
    things = [table.thing("red", place=(150, 300)), table.thing("blue", place=(480, 300))]
    graph.start_robot(attributes="colour", policy="constant")
    scenes = graph.listen(msg.Scene, "scene")
    Camera(graph, image_to_msg(table.picture(things).image, Header()))
    first = graph.turns.wait().object_id
    scene = scenes.next(lambda scene: all(thing.view_id for thing in scene.objects))
    (other,) = (thing for thing in scene.objects if thing.id != first)
    graph.say(f"what is the one on the {'left' if other.box[0] < 320 else 'right'}?")
    scenes.next(lambda scene: scene.topic == other.id)
    assert graph.say("it is sako").object_id == other.id
