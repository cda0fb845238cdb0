"""The scene in standard message types, for RViz and for nodes that know nothing of this package."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from math import prod
from typing import Any

from builtin_interfaces.msg import Duration
from geometry_msgs.msg import Pose, PoseStamped, Vector3
from rclpy.publisher import Publisher
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from colour_learner.errors import Refusal
from colour_learner.values import Guess, Scene, SceneObject
from colour_learner.vision.geometry.boxes import enclosing_box
from colour_learner.vision.geometry.transforms import RigidTransform, plane_pose
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ERROR, OK, ComponentNode, Health
from show_and_tell_app.nodes.conversions.geometry import point_to_msg, pose_to_msg
from show_and_tell_app.nodes.conversions.scenes import header_to_msg
from show_and_tell_app.nodes.target_frames import TargetFrames

_TOPIC = ColorRGBA(r=1.0, g=0.75, b=0.0, a=0.5)
_OTHER = ColorRGBA(r=0.6, g=0.7, b=0.8, a=0.3)
_TEXT = ColorRGBA(r=1.0, g=1.0, b=1.0, a=1.0)
_TEXT_SCALE = Vector3(x=0.01, z=0.025)
"""RViz takes x as the width of a space, and z as the height of a capital."""
_KEPT_SCENES = 30
"""A scene waits for its transform until this many newer ones have come."""

Output = tuple[Publisher, Callable[[Scene, Header], Any]]


class SceneOutputs:
    """Publishes markers, the support plane and detections, each only while something subscribes."""

    def __init__(self, node: ComponentNode, frames: TargetFrames, target_frame: str) -> None:
        def output(kind: type, topic: str, convert: Callable[[Scene, Header], Any]) -> Output:
            return node.create_publisher(kind, topic, qos.NEWEST), convert

        self._frames, self._target_frame = frames, target_frame
        self._recent: deque[Scene] = deque(maxlen=_KEPT_SCENES)
        self._published: Scene | None = None
        self._in_image: list[Output] = []
        self._in_space = [
            output(MarkerArray, "markers", markers),
            output(PoseStamped, "support_plane", support_plane),
        ]
        if find_spec("vision_msgs"):
            from vision_msgs.msg import Detection2DArray, Detection3DArray

            self._in_image.append(output(Detection2DArray, "detections", detections))
            self._in_space.append(output(Detection3DArray, "detections_3d", detections_3d))
        if target_frame:
            node.diagnose("target_frame", self._health)

    def publish(self, scene: Scene) -> None:
        scene = replace(scene, objects=tuple(thing for thing in scene.objects if not thing.hidden))
        _send(self._in_image, scene)
        if not self._target_frame:
            _send(self._in_space, scene)
        elif not scene.still:
            self._recent.append(scene)
            if any(publisher.get_subscription_count() for publisher, _ in self._in_space):
                self._publish_in_target_frame()

    def _publish_in_target_frame(self) -> None:
        try:
            scene, transform = self._newest_with_transform()
        except Refusal:
            return  # The diagnostics say why.
        if scene is not self._published:
            self._published = scene
            _send(self._in_space, transform.scene(scene))

    def _newest_with_transform(self) -> tuple[Scene, RigidTransform]:
        problem = Refusal("no camera frame has come to be transformed")
        for scene in reversed(self._recent):
            try:
                transform = self._frames.lookup(self._target_frame, scene.frame_id, scene.stamp_ns)
            except Refusal as error:
                problem = error
            else:
                return scene, transform
        raise problem

    def _health(self) -> Health:
        try:
            self._newest_with_transform()
        except Refusal as error:
            return Health(ERROR, str(error))
        return Health(OK, "fine")


def _send(outputs: list[Output], scene: Scene) -> None:
    for publisher, convert in outputs:
        if publisher.get_subscription_count():
            message = convert(scene, header_to_msg(scene.stamp_ns, scene.frame_id))
            if message is not None:
                publisher.publish(message)


def markers(scene: Scene, header: Header) -> MarkerArray:
    """Make a box and a name for each object that has a position."""
    shown = [Marker(header=header, action=Marker.DELETEALL)]
    for number, (thing, pose, size) in enumerate(_boxes(scene)):
        common = {"header": header, "id": number, "pose": pose, "lifetime": Duration(sec=2)}
        colour = _TOPIC if thing.id == scene.topic else _OTHER
        name = Marker(ns="names", type=Marker.TEXT_VIEW_FACING, scale=_TEXT_SCALE, **common)
        name.text, name.color = _name(thing).word or "?", _TEXT
        shown += [Marker(ns="boxes", type=Marker.CUBE, scale=size, color=colour, **common), name]
    return MarkerArray(markers=shown)


def support_plane(scene: Scene, header: Header) -> PoseStamped | None:
    if scene.plane is None:
        return None
    return PoseStamped(header=header, pose=pose_to_msg(*plane_pose(scene.plane)))


def detections_3d(scene: Scene, header: Header) -> Any:
    """Make a detection of each object that has a position."""
    from vision_msgs.msg import BoundingBox3D, Detection3D, Detection3DArray

    found = Detection3DArray(header=header)
    for thing, pose, size in _boxes(scene):
        box, results = BoundingBox3D(center=pose, size=size), [_hypothesis(thing, pose)]
        found.detections.append(Detection3D(header=header, id=thing.id, results=results, bbox=box))
    return found


def detections(scene: Scene, header: Header) -> Any:
    from vision_msgs.msg import Detection2D, Detection2DArray

    found = Detection2DArray(header=header)
    for thing in scene.objects:
        x0, y0, x1, y1 = map(float, thing.box)
        result = _hypothesis(thing, pose_to_msg(thing.position or (0, 0, 0)))
        detection = Detection2D(header=header, id=thing.id, results=[result])
        centre = detection.bbox.center.position
        centre.x, centre.y = (x0 + x1) / 2, (y0 + y1) / 2
        detection.bbox.size_x, detection.bbox.size_y = x1 - x0, y1 - y0
        found.detections.append(detection)
    return found


def _boxes(scene: Scene) -> list[tuple[SceneObject, Pose, Vector3]]:
    return [
        (thing, pose_to_msg(box.centre, box.orientation), point_to_msg(box.size, Vector3))
        for thing in scene.objects
        if (box := thing.oriented_box or enclosing_box(thing))
    ]


def _hypothesis(thing: SceneObject, pose: Pose) -> Any:
    """Make a hypothesis whose class is a phrase such as "red cube", or "" with no words."""
    from vision_msgs.msg import ObjectHypothesisWithPose

    result, name = ObjectHypothesisWithPose(), _name(thing)
    result.hypothesis.class_id, result.hypothesis.score = name.word, name.confidence
    result.pose.pose = pose
    return result


def _name(thing: SceneObject) -> Guess:
    answers = [belief.answer for belief in thing.beliefs.values() if belief.answer]
    confidence = prod(answer.confidence for answer in answers) if answers else 0
    return Guess(" ".join(answer.word for answer in answers), float(confidence))
