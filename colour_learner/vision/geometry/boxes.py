"""Fit the oriented box that stands on the support plane."""

import cv2
import numpy as np

from colour_learner.values import OrientedBox
from colour_learner.vision.geometry.plane import Plane, Points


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
    return OrientedBox(
        tuple(centre.tolist()), tuple(along.tolist()), tuple(up.tolist()), (length, width, height)
    )
