"""The scene in standard message types, for RViz and for nodes that know nothing of this package."""

from dataclasses import replace
from importlib.util import find_spec
from math import prod
from typing import Any

from builtin_interfaces.msg import Duration
from geometry_msgs.msg import Pose
from rclpy.node import Node
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from colour_learner.values import Guess, Scene, SceneObject
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.conversions.scenes import header_to_msg, object_to_msg

_TOPIC = ColorRGBA(r=1.0, g=0.75, b=0.0, a=0.5)
_OTHER = ColorRGBA(r=0.6, g=0.7, b=0.8, a=0.3)
_TEXT = ColorRGBA(r=1.0, g=1.0, b=1.0, a=1.0)
_TEXT_HEIGHT = 0.025


class SceneOutputs:
    """Each is built only while something subscribes."""

    def __init__(self, node: Node) -> None:
        self._outputs = [(node.create_publisher(MarkerArray, "markers", qos.NEWEST), markers)]
        if find_spec("vision_msgs"):
            from vision_msgs.msg import Detection2DArray

            publisher = node.create_publisher(Detection2DArray, "detections", qos.NEWEST)
            self._outputs.append((publisher, detections))

    def publish(self, scene: Scene) -> None:
        scene = replace(scene, objects=tuple(thing for thing in scene.objects if not thing.hidden))
        for publisher, convert in self._outputs:
            if publisher.get_subscription_count():
                publisher.publish(convert(scene, header_to_msg(scene.stamp_ns, scene.frame_id)))


def markers(scene: Scene, header: Header) -> MarkerArray:
    """A box and a name for each object that has a position."""
    shown = [Marker(header=header, action=Marker.DELETEALL)]
    for number, thing in enumerate(scene.objects):
        message = object_to_msg(thing)
        if not message.has_position:
            continue
        common = {"header": header, "id": number, "lifetime": Duration(sec=2)}
        box = Marker(ns="boxes", type=Marker.CUBE, pose=Pose(position=message.position), **common)
        box.scale, box.color = message.size, _TOPIC if thing.id == scene.topic else _OTHER
        name = Marker(ns="names", type=Marker.TEXT_VIEW_FACING, pose=box.pose, **common)
        name.text, name.color, name.scale.z = _name(thing).word or "?", _TEXT, _TEXT_HEIGHT
        shown += [box, name]
    return MarkerArray(markers=shown)


def detections(scene: Scene, header: Header) -> Any:
    """One hypothesis an object, such as "red cube". Its class is empty if it has no words."""
    from vision_msgs.msg import Detection2D, Detection2DArray, ObjectHypothesisWithPose

    found = Detection2DArray(header=header)
    for thing in scene.objects:
        x0, y0, x1, y1 = map(float, thing.box)
        result, name = ObjectHypothesisWithPose(), _name(thing)
        result.hypothesis.class_id, result.hypothesis.score = name.word, name.confidence
        result.pose.pose.position = object_to_msg(thing).position
        detection = Detection2D(header=header, id=thing.id, results=[result])
        centre = detection.bbox.center.position
        centre.x, centre.y = (x0 + x1) / 2, (y0 + y1) / 2
        detection.bbox.size_x, detection.bbox.size_y = x1 - x0, y1 - y0
        found.detections.append(detection)
    return found


def _name(thing: SceneObject) -> Guess:
    answers = [belief.answer for belief in thing.beliefs.values() if belief.answer]
    confidence = prod(answer.confidence for answer in answers) if answers else 0
    return Guess(" ".join(answer.word for answer in answers), float(confidence))
