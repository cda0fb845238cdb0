"""What a depth image adds: which pixels stand above the table, and where an object is."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Point
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.blobs import FAINTEST, Blob
from colour_learner.vision.detection.planes import CROSS, SQUARE, Picture
from colour_learner.vision.images.frame import Depth, Frame
from colour_learner.vision.samples import Mask

_LOWEST = 0.008
"""Metres. Anything lower is part of the table."""
_LEAST_TABLE = 0.3
"""The share of the picture that a plane must fill to be the table."""
_TRIES = 48


@dataclass(frozen=True)
class Relief:
    raised: Mask
    flat: Mask
    """Pixels of unknown depth are in neither."""


class Cloud:
    """A frame's depth as points in the optical frame, one for each pixel of the small picture."""

    def __init__(self, frame: Frame, depth: Depth, shape: tuple[int, int]) -> None:
        height, width = frame.image.shape[:2]
        known = frame.camera and (
            frame.camera.fx,
            frame.camera.fy,
            frame.camera.cx,
            frame.camera.cy,
        )
        self._calibrated = known is not None
        # A typical lens is near enough to find the table by, though not to give positions.
        lens = known or (0.9 * width, 0.9 * width, width / 2, height / 2)
        rows, columns = ((np.arange(count, dtype=np.float32) + 0.5) / count for count in shape)
        picked = (rows * depth.shape[0]).astype(int), (columns * depth.shape[1]).astype(int)
        z = depth[picked[0]][:, picked[1]].astype(np.float32)
        z[~((z > 0) & (z < np.inf))] = np.nan
        x, y = (columns * width - lens[2]) / lens[0], (rows * height - lens[3]) / lens[1]
        self._points = np.dstack([x * z, y[:, None] * z, z])
        self._pixel = (width / shape[1] / lens[0], height / shape[0] / lens[1])

    def differs(self, other: "Cloud") -> bool:
        z = self._points[..., 2]
        moved = np.abs(z - other._points[..., 2]) > 0.01 + 0.015 * z
        return bool(masks.shrunk(moved).any())

    def relief(self) -> Relief | None:
        """None if no table is in view."""
        sample = self._points[::5, ::5].reshape(-1, 3)
        points = sample[np.isfinite(sample[:, 2])].astype(np.float64)
        plane = _largest_plane(points, _LEAST_TABLE * len(sample))
        if plane is None:
            return None
        normal, offset, roughness = plane
        heights = self._points @ normal.astype(np.float32) + offset
        lowest = max(_LOWEST, 3.5 * roughness)
        # A step in depth parts an object from the wall or the object behind it.
        z = np.nan_to_num(self._points[..., 2], nan=1e6)
        nearest = cv2.erode(z, SQUARE)
        above = (heights > lowest) & (z - nearest < 0.01 + 0.05 * nearest)
        raised = cv2.morphologyEx(masks.as_bytes(above), cv2.MORPH_OPEN, CROSS)
        return Relief(raised.view(bool), np.abs(heights) <= lowest)

    def locate(self, mask: Mask) -> tuple[Point, Point] | tuple[None, None]:
        """A point on the surface near the middle of the mask, and the extent along each axis."""
        inner = masks.shrunk(mask)
        # Depth and colour disagree by a pixel or so at an outline.
        points = self._points[inner if inner.any() else mask]
        points = points[np.isfinite(points[:, 2])]
        if not self._calibrated or not len(points):
            return None, None
        near, middle, far = np.sort(points[:, 2])[[len(points) * k // 20 for k in (1, 10, 19)]]
        points = points[(points[:, 2] >= near) & (points[:, 2] <= far)]
        directions = points[:, :2] / points[:, 2:]
        off_centre = np.square(directions - directions.mean(axis=0)).sum(axis=1)
        x, y, z = points[off_centre.argmin()].tolist()
        x0, y0, x1, y1 = masks.bounds(mask)
        across, down = (x1 - x0) * self._pixel[0] * middle, (y1 - y0) * self._pixel[1] * middle
        return (x, y, z), (float(across), float(down), float(far - near))


def standing(
    picture: Picture, blobs: list[Blob], relief: Relief, ignored: Mask, came: bool
) -> list[Blob]:
    """Correct by depth the blobs that colour found, and add those that it missed.

    A flat blob is a stain or a shadow, unless it `came` while the camera watched, as a card does.
    """
    raised = relief.raised & ~ignored
    near_raised = masks.grown(raised)
    blobs = [
        blob
        for blob in blobs
        if masks.area(blob.mask & relief.flat) < 0.8 * blob.area
        or (came and not (blob.dark and (blob.mask & near_raised).any()))
    ]
    for piece in masks.pieces(raised, picture.least_area):
        if (piece & picture.border).any():
            continue
        on_it = [blob for blob in blobs if masks.area(blob.mask & piece) > 0.2 * blob.area]
        seen = masks.union([blob.mask for blob in on_it], picture.shape)
        missed = masks.area(piece & ~masks.grown(seen)) > 0.2 * masks.area(piece)
        spilled = masks.area(seen & relief.flat & ~masks.grown(piece, 2)) > 0.15 * masks.area(seen)
        if missed or spilled:
            blobs = [blob for blob in blobs if blob not in on_it]
            blobs.append(Blob(piece, FAINTEST, strength=0.3, exact=True))
    return blobs


def _largest_plane(
    points: NDArray[np.float64], least_points: float
) -> tuple[NDArray[np.float64], float, float] | None:
    """By RANSAC: the normal towards the camera, the camera's height, and the points' scatter."""
    if len(points) < max(3, least_points):
        return None
    first, second, third = points[np.random.default_rng(0).integers(len(points), size=(3, _TRIES))]
    normals = np.cross(second - first, third - first)
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    normals /= lengths + 1e-12
    tolerance = 0.003 + 0.005 * points[:, 2]
    on = np.abs(normals @ points.T - (normals * first).sum(axis=1, keepdims=True)) < tolerance
    inliers = on[(on & (lengths > 1e-9)).sum(axis=1).argmax()]
    if inliers.sum() < max(3, least_points):
        return None
    for _ in range(2):
        centre = points[inliers].mean(axis=0)
        normal = np.linalg.eigh(np.cov(points[inliers].T))[1][:, 0]
        apart = np.abs((points - centre) @ normal)
        roughness = 1.48 * float(np.median(apart[inliers]))
        inliers = apart <= 3 * roughness + 0.001
    normal *= -np.sign(normal @ centre)
    return normal, float(-normal @ centre), roughness
