"""The camera model: which direction each pixel looks in."""

from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

_TYPICAL_FOCAL_LENGTH = 0.9
"""In image widths. It gives about 58 degrees across, as common depth cameras have."""
_KNOTS = 129
"""Distortion is smooth, so it is undone at this many points a side and interpolated between."""
_KNOT_GAP = 1 / (_KNOTS - 1)
_UNTIL_CONVERGED = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 200, 1e-3)
"""OpenCV's default of 5 iterations leaves the corners of a wide lens several pixels off."""
_GREATEST_REPROJECTION_ERROR = 0.5
"""In pixels. Past it, the calibration has no direction for a pixel."""
# OpenCV 5 moved the criteria into `undistortPoints`.
_undistort_points = getattr(cv2, "undistortPointsIter", cv2.undistortPoints)


@dataclass(frozen=True)
class CameraModel:
    """Intrinsics in pixels of the colour image."""

    fx: float
    fy: float
    cx: float
    cy: float
    distortion: tuple[float, ...] = ()
    """Coefficients in OpenCV's order."""
    fisheye: bool = False
    """The equidistant model, in place of the pinhole one."""

    @classmethod
    def typical(cls, image_shape: tuple[int, ...]) -> "CameraModel":
        """Guess a model for an uncalibrated camera: enough to find a table, but
        not for positions.
        """
        height, width = image_shape[:2]
        focal_length = _TYPICAL_FOCAL_LENGTH * width
        return cls(focal_length, focal_length, (width - 1) / 2, (height - 1) / 2)

    def cropped(self, left: float, top: float) -> "CameraModel":
        return replace(self, cx=self.cx - left, cy=self.cy - top)

    def scaled(self, across: float, down: float) -> "CameraModel":
        """Return the model of the resized image. Whole coordinates are the centres of pixels."""
        cx, cy = (self.cx + 0.5) * across - 0.5, (self.cy + 0.5) * down - 0.5
        return replace(self, fx=self.fx * across, fy=self.fy * down, cx=cx, cy=cy)

    def undistort(self, pixels: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return the x/z and y/z that each (column, row) looks along; NaN where
        the model has none.
        """
        if not self.distortion:
            return (pixels - (self.cx, self.cy)) / (self.fx, self.fy)
        matrix = np.array([[self.fx, 0, self.cx], [0, self.fy, self.cy], [0, 0, 1]], np.float64)
        lens, seen = np.array(self.distortion, np.float64), pixels.reshape(-1, 1, 2)
        if self.fisheye:
            ideal = cv2.fisheye.undistortPoints(seen, matrix, lens)
            again = cv2.fisheye.distortPoints(ideal, matrix, lens)
        else:
            ideal = _undistort_points(seen, matrix, lens, R=None, P=None, criteria=_UNTIL_CONVERGED)
            points = np.insert(ideal.reshape(-1, 2), 2, 1.0, axis=1)
            again = cv2.projectPoints(points, np.zeros(3), np.zeros(3), matrix, lens)[0]
        error = np.linalg.norm(again.reshape(pixels.shape) - pixels, axis=-1, keepdims=True)
        return np.where(error < _GREATEST_REPROJECTION_ERROR, ideal.reshape(pixels.shape), np.nan)


@lru_cache(maxsize=8)
def rays(
    camera: CameraModel, image_shape: tuple[int, int], grid_shape: tuple[int, int]
) -> NDArray[np.float32]:
    """Return the point at a depth of 1 m for each cell of a grid that is
    stretched over the image.
    """
    rows, columns = (np.linspace(-0.5, pixels - 0.5, _KNOTS) for pixels in image_shape)
    slopes = camera.undistort(np.dstack(np.meshgrid(columns, rows))).astype(np.float32)
    grid = np.insert(slopes, 2, 1.0, axis=2)
    grid[np.isnan(slopes[..., 0])] = np.nan
    for axis in (1, 0):
        knot, share = np.divmod((np.arange(grid_shape[axis]) + 0.5) / grid_shape[axis], _KNOT_GAP)
        before, after = (grid.take(knot.astype(int) + step, axis) for step in (0, 1))
        weights = np.expand_dims((share / _KNOT_GAP).astype(np.float32), (1 - axis, 2))
        grid = before + (after - before) * weights
    return grid
