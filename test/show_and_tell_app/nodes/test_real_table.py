"""The main job, on Kinect scenes played to the real nodes."""

from array import array

import cv2
import numpy as np
import pytest
from sensor_msgs.msg import CameraInfo, Image
from show_and_tell import msg, srv
from std_msgs.msg import Header

from colour_learner.vision.detection.masks import overlap
from show_and_tell_app.nodes.conversions.images import image_to_msg
from support.filming import BLUE, RED, Thing, draw
from support.ros import Camera
from support.scoring import annotated_scenes

HEADER = Header(frame_id="kinect")
INFO = CameraInfo(
    header=HEADER, width=640, height=480, k=[525.0, 0, 319.5, 0, 525.0, 239.5, 0, 0, 1]
)


def sixteen_bit(values):
    height, width = values.shape
    data = array("B", values.astype("<u2").tobytes())
    return Image(
        header=HEADER, height=height, width=width, encoding="16UC1", step=2 * width, data=data
    )


def messages(scene):
    depth = cv2.imread(str(scene.folder / "depth" / f"{scene.name}.png"), cv2.IMREAD_UNCHANGED)
    return image_to_msg(scene.frame().image, HEADER), sixteen_bit(depth)


def has_settled(scene, boxes):
    steady = [
        thing
        for thing in scene.objects
        if thing.has_position and thing.view_id and not thing.changing
    ]
    all_there = all(any(overlap(thing.box, box) > 0.6 for thing in steady) for box in boxes)
    return all_there and len(steady) == len(scene.objects)


def is_topic(scene, box):
    return any(thing.id == scene.topic and overlap(thing.box, box) > 0.6 for thing in scene.objects)


def test_a_thing_taught_by_pointing_is_found_in_another_scene(graph, data):
    scenes = {scene.name: scene for scene in annotated_scenes(data / "osd")}
    lesson, test = scenes["learn33"], scenes["learn36"]
    graph.start_robot()
    seen = graph.listen(msg.Scene, "scene")
    image, depth = messages(lesson)
    Camera(graph, INFO, topic="camera_info")
    cameras = Camera(graph, image, rate=8), Camera(graph, depth, rate=8, topic="depth")
    seen.next(lambda scene: has_settled(scene, lesson.boxes))

    for box, noun in zip(lesson.boxes, lesson.nouns, strict=True):
        start = len(seen.items)
        graph.publish("attend", msg.Attend(box=np.array(box, np.int32)))
        pointed = seen.wait(lambda scene, box=box: is_topic(scene, box), start).topic
        graph.turns.wait(lambda turn, pointed=pointed: turn.object_id == pointed)
        turn = graph.say(f"this is a {noun}")
        assert (turn.error, turn.object_id) == ("", pointed)

    cameras[0].frame, cameras[1].frame = messages(test)
    seen.next(lambda scene: has_settled(scene, test.boxes))
    answer = graph.call(srv.Find, "find", phrase="the tin")
    assert answer.status == "found", [
        (o.box, o.beliefs[1].guesses[:2]) for o in seen.items[-1].objects
    ]
    thing = answer.matches[0].object
    assert overlap(thing.box, test.boxes[test.nouns.index("tin")]) > 0.7
    assert answer.header.frame_id == "kinect" and 0.5 < thing.position.z < 1.2


def as_masks(thing):
    return sixteen_bit(thing.mask())


def as_boxes(thing):
    messages = pytest.importorskip("vision_msgs.msg", reason="vision_msgs is not installed")
    detection, (x0, y0, x1, y1) = messages.Detection2D(), thing.box
    detection.bbox.center.position.x, detection.bbox.center.position.y = (
        (x0 + x1) / 2,
        (y0 + y1) / 2,
    )
    detection.bbox.size_x, detection.bbox.size_y = x1 - x0 + 6.0, y1 - y0 + 6.0
    return messages.Detection2DArray(header=HEADER, detections=[detection])


@pytest.mark.parametrize(
    ("topic", "message_of"), [("object_masks", as_masks), ("object_boxes", as_boxes)]
)
def test_words_are_taught_on_another_node_s_detections(graph, topic, message_of):
    ball, block = Thing(RED, 200, 220), Thing(BLUE, 450, 250, 50, corners=4)
    message = message_of(block)
    graph.start_robot(detector="external")
    seen = graph.listen(msg.Scene, "scene")
    Camera(graph, image_to_msg(draw([ball, block]), HEADER))
    Camera(graph, message, rate=2, topic=topic)
    (thing,) = seen.next(lambda scene: scene.topic).objects
    graph.turns.wait()
    graph.say("this is a blue block")
    assert overlap(thing.box, block.box) > 0.8
    assert graph.call(srv.Find, "find", phrase="the block").matches[0].object.id == thing.id
