"""Fit the oriented box that stands on the support plane."""

import cv2
import numpy as np

from colour_learner.values import OrientedBox, SceneObject
from colour_learner.vision.geometry.plane import Plane, Points
from colour_learner.vision.geometry.transforms import oriented_box

_STRAY_PERCENT = 1
_THINNEST = 0.001
"""Metres. RViz refuses a box with a side of zero."""


def standing_box(points: Points, plane: Plane) -> OrientedBox | None:
    """The smallest box on the plane that holds the points."""
    up = plane.normal.astype(np.float64)
    right = np.cross(np.eye(3)[np.abs(up).argmin()], up)
    right /= np.linalg.norm(right)
    floor = np.stack([right, np.cross(up, right)])
    middle, (length, width), degrees = cv2.minAreaRect((points @ floor.T).astype(np.float32))
    if width > length:
        length, width, degrees = width, length, degrees + 90
    height = max(0.0, float(np.percentile(plane.heights(points), 98)))
    along = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]) @ floor
    centre = np.array(middle) @ floor + (height / 2 - plane.offset) * up
    return oriented_box(
        tuple(centre.tolist()), tuple(along.tolist()), tuple(up.tolist()), (length, width, height)
    )


def enclosing_box(thing: SceneObject) -> OrientedBox | None:
    """The box along the frame's axes that holds an object's points, for when there is no plane."""
    if thing.surface is None or thing.surface.points is None:
        position, size = thing.position, thing.size
        return OrientedBox(position, (0, 0, 0, 1), size, 0) if position and size else None
    low, high = np.percentile(thing.surface.points, [_STRAY_PERCENT, 100 - _STRAY_PERCENT], axis=0)
    size = np.maximum(high - low, _THINNEST)
    return OrientedBox(tuple(((low + high) / 2).tolist()), (0, 0, 0, 1), tuple(size.tolist()), 0)
