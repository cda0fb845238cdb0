"""Find the table among the planes of a depth image, and what stands on it."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.depth.cloud import Cloud
from colour_learner.vision.geometry.plane import Plane, Points
from colour_learner.vision.samples import Mask

_SAMPLE_STEP = 4
_RANSAC_TRIES = 64
_MOST_PLANES = 3
_LEAST_SHARE = 0.06
"""Of the picture. A smaller plane is the face of an object."""
_TOLERANCE = (0.002, 0.005)
"""Metres, and metres a metre of depth, that a point may lie off its plane."""
_LOWEST = 0.006
"""Metres. Anything lower is part of the table, and so is anything within its noise."""
_NOISE_WIDTHS = 3.0
_SURELY_RAISED = 1.8
"""Times the noise floor. Lower things are left to colour."""
_HIGHEST = 0.6
"""Metres. Anything higher is a lamp or a person."""
_BELOW_MIDDLE, _UPWARD_BONUS = 0.2, 3
"""A table is expected a little below the picture's middle, and is preferred if it faces up."""
_SMALLEST_PIECE = 0.002
"""Of the picture."""
_EDGE_MARGIN = 0.01
"""Metres inside the table's edge at which a foot must stand. A wall meets it at the very edge."""


@dataclass(frozen=True, eq=False)
class SupportSurface:
    plane: Plane
    top: Mask
    """Its bare surface."""
    raised: Mask
    """Whatever is above it, and within reach."""
    over: Mask
    """The raised points whose foot is on it."""
    heights: NDArray[np.float32]
    z: NDArray[np.float32]
    """Each cell's depth, or 0 where it is unknown."""
    noise_floor: float
    """Metres. Anything lower cannot be told from the table."""

    @cached_property
    def extent(self) -> Mask:
        """Where it is in the picture, whatever stands on it."""
        return masks.hull(self.top)


def find_table(cloud: Cloud, reach: float) -> SupportSurface | None:
    """Choose the level, central plane that is within reach."""
    in_reach = np.linalg.norm(cloud.points, axis=2) <= reach
    sample = cloud.points[::_SAMPLE_STEP, ::_SAMPLE_STEP]
    free = in_reach[::_SAMPLE_STEP, ::_SAMPLE_STEP].copy()
    rows, columns = (np.linspace(-1, 1, count) for count in free.shape)
    centrality = np.exp(-2 * (rows[:, None] - _BELOW_MIDDLE) ** 2 - 2 * columns**2)
    found: list[tuple[float, Plane]] = []
    for _ in range(_MOST_PLANES):
        plane = _largest_plane(sample[free], _LEAST_SHARE * free.size)
        if plane is None:
            break
        on_it = free & (np.abs(plane.heights(sample)) < _tolerance(sample))
        free &= ~on_it
        upward = -float(plane.normal[1])
        # Walls face the camera or its side. A table faces up, unless the camera is above it.
        level = 1 + _UPWARD_BONUS * max(0.0, upward) - abs(float(plane.normal[0]))
        found.append((level * centrality[on_it].sum(), plane))
    return _table(cloud, max(found, key=lambda entry: entry[0])[1], in_reach) if found else None


def _table(cloud: Cloud, plane: Plane, in_reach: Mask) -> SupportSurface | None:
    heights = plane.heights(cloud.smooth_points)
    lowest = max(_LOWEST, _NOISE_WIDTHS * plane.roughness)
    level = np.abs(heights) <= lowest
    # Where the plane cuts a wall or a chair it leaves a thin line, which is no part of the table.
    pieces = masks.pieces(masks.shrunk(level, 2), _SMALLEST_PIECE * level.size)
    if not pieces:
        return None
    top = masks.grown(masks.union(pieces, level.shape), 2) & level
    across = np.linalg.svd(plane.normal[None])[2][1:].T
    outline = cv2.convexHull(cloud.points[::2, ::2][top[::2, ::2]] @ across)[:, 0]
    # A stereo camera sees a flat table as gentle waves, so low points count only beside high ones.
    raised = (heights > lowest) & masks.grown(heights > _SURELY_RAISED * lowest, 2) & in_reach
    over = raised & (heights < _HIGHEST)
    over[over] = _inside(cloud.points[over] @ across, outline)
    return SupportSurface(plane, top, raised, over, heights, cloud.z, lowest)


def _inside(feet: NDArray[np.float32], outline: NDArray[np.float32]) -> Mask:
    sides = np.roll(outline, -1, axis=0) - outline
    inward = sides[:, ::-1] * (-1, 1) / (np.linalg.norm(sides, axis=1, keepdims=True) + 1e-9)
    margins = feet @ inward.T.astype(np.float32) - (outline * inward).sum(axis=1, dtype=np.float32)
    return margins.min(axis=1, initial=np.inf) > _EDGE_MARGIN


def _tolerance(points: Points) -> NDArray[np.float32]:
    return _TOLERANCE[0] + _TOLERANCE[1] * points[..., 2]


def _largest_plane(points: Points, least_points: float) -> Plane | None:
    """Fit by RANSAC, then by least squares."""
    if len(points) < max(3, least_points):
        return None
    picks = np.random.default_rng(0).integers(len(points), size=(3, _RANSAC_TRIES))
    first, second, third = points[picks]
    normals = np.cross(second - first, third - first)
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    normals /= lengths + 1e-12
    tolerance = _tolerance(points)
    on = np.abs(normals @ points.T - (normals * first).sum(axis=1, keepdims=True)) < tolerance
    inliers = on[(on & (lengths > 1e-9)).sum(axis=1).argmax()]
    for _ in range(3):
        if inliers.sum() < max(3, least_points):
            return None
        centre = points[inliers].mean(axis=0)
        normal = np.linalg.eigh(np.cov(points[inliers].T))[1][:, 0]
        apart = np.abs((points - centre) @ normal)
        roughness = 1.48 * float(np.median(apart[inliers]))  # The median's ratio to the deviation.
        inliers = apart <= np.minimum(3 * roughness + 0.001, 2 * tolerance)
    normal *= -np.sign(normal @ centre)
    return Plane(normal.astype(np.float32), float(-normal @ centre), roughness)
