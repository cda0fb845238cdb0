"""A frame's depth as a grid of points."""

from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.detection import masks
from colour_learner.vision.geometry.camera import CameraModel, rays
from colour_learner.vision.geometry.plane import Points
from colour_learner.vision.images.frame import Depth, Frame

GRID_SIDE = 320

_JUMP = (0.006, 0.012)
"""Metres, and metres a metre of depth: a larger step between neighbours is an occluding edge."""


class Cloud:
    def __init__(self, frame: Frame, depth: Depth) -> None:
        height, width = frame.image.shape[:2]
        scale = min(1, GRID_SIDE / max(height, width))
        self.shape = (max(1, round(height * scale)), max(1, round(width * scale)))
        z = sampled(depth, self.shape)
        self.known = z > 0
        # A median removes speckle and closes pinholes, and keeps edges where they are.
        self.z = np.where(self.known, cv2.medianBlur(z, 3), 0)
        self.known = self.z > 0
        camera = frame.camera or CameraModel.typical(frame.image.shape)
        self._rays = rays(camera, (height, width), self.shape)
        self.cell_angle = width / self.shape[1] / camera.fx
        """The width of a cell at a depth of 1 m."""
        self.points: Points = self._rays * np.where(self.known, self.z, np.nan)[..., None]

    @cached_property
    def margin(self) -> int:
        """Cells along the picture's border where depth may be missing, as alignment leaves it."""
        x0, y0, x1, y1 = masks.bounds(self.known)
        blank = max(x0, y0, self.shape[1] - x1, self.shape[0] - y1)
        return 3 + min(blank, self.shape[1] // 25)

    @cached_property
    def jumps(self) -> NDArray[np.bool_]:
        """Pixels on either side of an occluding edge."""
        square = np.ones((3, 3), np.uint8)
        nearest = cv2.erode(np.where(self.known, self.z, np.inf), square)
        step = np.maximum(self.z - nearest, cv2.dilate(self.z, square) - self.z)
        return self.known & (step > _JUMP[0] + _JUMP[1] * self.z)

    @cached_property
    def smooth_points(self) -> Points:
        """With the sensor's noise averaged away, but not across edges."""
        z = cv2.bilateralFilter(self.z, 5, _JUMP[0] + _JUMP[1] / 2, 3)
        return self._rays * np.where(self.known, z, np.nan)[..., None]


def sampled(depth: Depth, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Depth at another resolution, with 0 where it is unknown."""
    z = cv2.resize(
        depth.astype(np.float32, copy=False), shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT
    )
    return np.where((z > 0) & (z < np.inf), z, np.float32(0))
