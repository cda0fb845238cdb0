"""Express positions, boxes, points and the support plane in another coordinate frame."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from colour_learner.values import (
    Finding,
    Match,
    OrientedBox,
    PlaneCoefficients,
    Point,
    Quaternion,
    Scene,
    SceneObject,
)


def level_axes(up: Point) -> NDArray[np.float64]:
    """Make the rotation matrix whose z axis is `up`, and whose x axis is
    nearest the frame's own.
    """
    reference = np.eye(3)[0 if abs(up[0]) < 0.99 else 1]
    x = reference - np.dot(reference, up) * np.array(up)
    x /= np.linalg.norm(x)
    return np.column_stack([x, np.cross(up, x), up])


def oriented_box(centre: Point, along: Point, up: Point, size: Point) -> OrientedBox:
    """Make a box from its axes. Its yaw is kept within a quarter turn, since half a turn is the
    same box.
    """
    level = level_axes(up)
    x, y, _ = np.array(along) @ level
    yaw = (math.atan2(y, x) + math.pi / 2) % math.pi - math.pi / 2
    cos, sin = math.cos(yaw), math.sin(yaw)
    axes = level @ np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    return OrientedBox(centre, tuple(Rotation.from_matrix(axes).as_quat().tolist()), size, yaw)


def plane_pose(plane: PlaneCoefficients) -> tuple[Point, Quaternion]:
    """Return the plane's point nearest the origin, and an orientation whose z is its normal."""
    a, b, c, d = plane
    orientation = Rotation.from_matrix(level_axes((a, b, c))).as_quat()
    return (-a * d, -b * d, -c * d), tuple(orientation.tolist())


@dataclass(frozen=True)
class RigidTransform:
    """Takes coordinates in the image's frame to those in `frame_id`."""

    frame_id: str
    translation: Point = (0.0, 0.0, 0.0)
    rotation: Quaternion = (0.0, 0.0, 0.0, 1.0)

    def scene(self, scene: Scene) -> Scene:
        objects = tuple(map(self.object, scene.objects))
        plane = self._plane(scene.plane) if scene.plane else None
        return replace(scene, objects=objects, plane=plane, frame_id=self.frame_id)

    def finding(self, finding: Finding) -> Finding:
        matches = tuple(map(self.match, finding.matches))
        return replace(finding, matches=matches, frame_id=self.frame_id)

    def match(self, match: Match) -> Match:
        return replace(match, object=self.object(match.object))

    def object(self, thing: SceneObject) -> SceneObject:
        rotation = Rotation.from_quat(self.rotation).as_matrix()

        def moved(point: Point) -> Point:
            return tuple((rotation @ point + self.translation).tolist())

        if thing.position:
            thing = replace(thing, position=moved(thing.position))
        if box := thing.oriented_box:
            along, _, up = (rotation @ Rotation.from_quat(box.orientation).as_matrix()).T
            thing = replace(
                thing, oriented_box=oriented_box(moved(box.centre), along, up, box.size)
            )
        if thing.surface and thing.surface.points is not None:
            points = (thing.surface.points @ rotation.T + self.translation).astype(np.float32)
            thing = replace(thing, surface=replace(thing.surface, points=points))
        return thing

    def _plane(self, plane: PlaneCoefficients) -> PlaneCoefficients:
        a, b, c = Rotation.from_quat(self.rotation).apply(plane[:3]).tolist()
        return a, b, c, plane[3] - float(np.dot((a, b, c), self.translation))
