"""An object's own points, cleaned of what a depth camera gets wrong at an outline."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.geometry.camera import rays
from colour_learner.vision.geometry.plane import Plane, Points
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Mask, Region

MOST_POINTS = 2500
"""A larger object's depth is sampled on a coarser grid, which bounds the time and the message."""
_RIM_PIXELS = 2
"""How far into an object its depth is blended with the background's."""
_FILL_PIXELS = 16
"""How far trusted depth is spread into holes: enough to reach a cone's tip."""
_LEAST_KEPT = 0.2
"""A filter that would leave less than this share of a thin or flat object is skipped."""
_STEEPEST = 7
"""A surface that recedes by more than this many pixel widths a pixel is a smeared depth edge."""
_DEEPEST = 1.5
"""Object widths from the median depth beyond which a point is background within the mask."""
_PLANE_SIGMAS = 2
"""A point within this many standard deviations of the support plane belongs to the plane."""


class ObjectCloud(NamedTuple):
    points: Points
    angular_size: tuple[float, float]
    """How wide and high the mask would be at a depth of 1 m."""


def object_cloud(region: Region, frame: Frame, plane: Plane | None) -> ObjectCloud | None:
    """Extract an object's points, or return None without a camera model or depth under its mask."""
    if frame.depth is None or frame.camera is None:
        return None
    (x0, y0, x1, y1), shape = region.box, frame.image.shape[:2]
    step = max(1, math.ceil(math.sqrt(np.count_nonzero(region.mask) / MOST_POINTS)))
    directions = rays(frame.camera, shape, shape)[y0:y1:step, x0:x1:step]
    mask = region.mask[::step, ::step] & np.isfinite(directions[..., 0])
    down, across = np.divide(frame.depth.shape, shape)
    rows, columns = (np.arange(y0, y1, step) + 0.5) * down, (np.arange(x0, x1, step) + 0.5) * across
    z = frame.depth[rows.astype(int)[:, None], columns.astype(int)].astype(np.float32, copy=False)
    known = mask & (z > 0) & (z < np.inf)
    if not known.any():
        return None

    slopes, cell = directions[mask], step / frame.camera.fx
    width, height = (float(np.ptp(slopes[:, axis])) + cell for axis in (0, 1))
    middle = float(np.median(z[known]))
    z = cv2.medianBlur(z[known][_nearest(known)[1]], 3)
    trusted = _narrowed(known, np.abs(z - middle) < _DEEPEST * max(width, height) * middle)
    if plane:
        heights = plane.heights(directions * z[..., None])
        trusted = _narrowed(trusted, heights > _PLANE_SIGMAS * plane.roughness)
    # Background is dropped, but for a border that may be the object under misaligned depth.
    mask &= ~known | cv2.dilate(trusted.astype(np.uint8), None).view(bool)
    relief = cv2.morphologyEx(z, cv2.MORPH_GRADIENT, None)
    trusted = _narrowed(trusted, relief < 2 * _STEEPEST * cell * middle)
    solid = cv2.morphologyEx(trusted.astype(np.uint8), cv2.MORPH_OPEN, None)
    trusted = _narrowed(trusted, solid.view(bool))
    inset = cv2.distanceTransform(np.pad(mask, 1).astype(np.uint8), cv2.DIST_C, 3)[1:-1, 1:-1]
    for cells in range(math.ceil(_RIM_PIXELS / min(1, across) / step)):
        trusted = _narrowed(trusted, inset > cells + 1)

    distance, nearest = _nearest(trusted)
    filled = mask & (distance * step <= _FILL_PIXELS)
    return ObjectCloud(directions[filled] * z[trusted][nearest[filled], None], (width, height))


def _nearest(cells: Mask) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """Return, for each cell, the distance to the nearest of these cells and its
    index among them.
    """
    distance, label = cv2.distanceTransformWithLabels(
        (~cells).astype(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    return distance, label - 1


def _narrowed(cells: Mask, passing: Mask) -> Mask:
    """Keep the cells that pass a filter, unless that would leave too few."""
    kept = cells & passing
    return kept if np.count_nonzero(kept) >= _LEAST_KEPT * np.count_nonzero(cells) else cells
