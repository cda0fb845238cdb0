"""Where an object is: its points, a position on its surface, its size and its oriented box."""

import math
from dataclasses import replace

import cv2
import numpy as np

from colour_learner.values import Point, SceneObject, Surface
from colour_learner.vision.geometry.boxes import standing_box
from colour_learner.vision.geometry.camera import CameraModel, rays
from colour_learner.vision.geometry.plane import Plane, Points
from colour_learner.vision.images.frame import Depth, Frame
from colour_learner.vision.samples import Region

MOST_POINTS = 2500
"""A larger object's depth is sampled on a coarser grid, which bounds the time and the message."""


def placed(thing: SceneObject, region: Region, frame: Frame, plane: Plane | None) -> SceneObject:
    """The object with its mask and, given depth and a camera model, its place in space."""
    thing = replace(thing, position=None, size=None, oriented_box=None)
    if frame.depth is None or frame.camera is None:
        return replace(thing, surface=Surface(region.box, region.mask))
    points, extent = _sample(region, frame.depth, frame.camera, frame.image.shape[:2])
    if not len(points):
        return replace(thing, surface=Surface(region.box, region.mask))
    near, middle, far = np.sort(points[:, 2])[[len(points) * k // 20 for k in (1, 10, 19)]].tolist()
    return replace(
        thing,
        surface=Surface(region.box, region.mask, points),
        position=_most_central(points[(points[:, 2] >= near) & (points[:, 2] <= far)]),
        size=(extent[0] * middle, extent[1] * middle, far - near),
        oriented_box=standing_box(points, plane) if plane else None,
    )


def _sample(
    region: Region, depth: Depth, camera: CameraModel, image_shape: tuple[int, int]
) -> tuple[Points, tuple[float, float]]:
    """The points under the mask, and how wide and high it would be at a depth of 1 m."""
    x0, y0, x1, y1 = region.box
    step = max(1, math.ceil(math.sqrt(np.count_nonzero(region.mask) / MOST_POINTS)))
    mask = region.mask[::step, ::step]
    rows, columns = np.arange(y0, y1, step), np.arange(x0, x1, step)
    directions = rays(camera, image_shape, image_shape)[y0:y1:step, x0:x1:step]
    down, across = np.divide(depth.shape, image_shape)
    z = depth[np.ix_(((rows + 0.5) * down).astype(int), ((columns + 0.5) * across).astype(int))]
    known = mask & (z > 0) & np.isfinite(z * directions[..., 0])
    if not known.any():
        return np.empty((0, 3), np.float32), (0.0, 0.0)
    slopes = directions[mask]
    extent = np.nanmax(slopes, axis=0) - np.nanmin(slopes, axis=0)
    # Depth and colour disagree by a pixel or so at an outline.
    inner = known & cv2.erode(mask.astype(np.uint8), None, borderValue=0).astype(bool)
    used = inner if inner.any() else known
    points = (directions[used] * z[used][:, None]).astype(np.float32)
    return points, (float(extent[0] + step / camera.fx), float(extent[1] + step / camera.fy))


def _most_central(points: Points) -> Point:
    directions = points[:, :2] / points[:, 2:]
    x, y, z = points[np.square(directions - directions.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return x, y, z
