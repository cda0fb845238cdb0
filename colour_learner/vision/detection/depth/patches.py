"""Part what stands on a table into objects.

The surface of one object is mostly convex. Two objects meet at a jump in depth or at a concave
crease. A bowl has both inside it, so its inner wall is joined to it again along the rim.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.depth.cloud import Cloud
from colour_learner.vision.detection.depth.table import SupportSurface
from colour_learner.vision.geometry.plane import Points
from colour_learner.vision.samples import Image, Mask

_BEND_SPAN = 3
"""Cells to the neighbours between which the surface's bend is measured."""
_CREASE = 0.2
"""The bend from which two surfaces meet: about 12 degrees."""
_LEAST_SAG = 0.004
"""Metres by which the inside of a vessel curves away, at least."""
_GAP_POINTS = 300
"""This many points of a patch are enough to measure it by."""
_LEAST_CORE = 25
"""Cells. Less is noise."""
_MOST_CORES = 120
_GROWING_GAPS = np.linspace(0.006, 0.033, 10)
"""Metres of depth that a patch may step across in each round of growing back over the edges."""
_RIM_BAND = 0.015
"""Metres below a patch's top that count as its rim."""
_RIM_GAP = 0.4
"""The share of its width for which a rim may be missing, where the wall is seen edge on."""
_FRAGMENT_AREA = 0.0012
"""Square metres. A smaller patch on a far larger one is a handle, a lip or noise."""
_FRAGMENT_SHARE = 0.2
_LEAST_FILL = 0.85
"""The share of a patch that must lie within a vessel's outline to be its inside."""
_LEAST_WALLS = 0.65
"""The share of their joint convex hull that the two walls of one vessel fill."""
_FAINTEST_SEAM = 8
"""Levels of 255. Even two things of one colour meet in a stronger line or shade."""
_PLAIN_SEAM_SHARE = 0.3
"""The share of a seam that must be fainter for it to be no seam."""

Labels = NDArray[np.uint8]


@dataclass(eq=False)
class DepthPatch:
    mask: Mask
    """On the cloud's grid."""
    cloud: Cloud
    table: SupportSurface
    joins_hollow: bool = False

    @cached_property
    def points(self) -> Points:
        return self.cloud.points[self.mask]

    @cached_property
    def rim(self) -> Points:
        return self.points[self.table.heights[self.mask] > self.height_range[1] - _RIM_BAND]

    @cached_property
    def hollow(self) -> bool:
        """Whether its middle is farther away than its edges, as inside a bowl."""
        points = self.points[:: 1 + len(self.points) // _GAP_POINTS].astype(np.float64)
        centred = points - points.mean(axis=0)
        axes = np.linalg.eigh(centred.T @ centred)[1]
        away, u, v = (centred @ axes).T * [[np.sign(axes[:, 0] @ points[0])], [1], [1]]
        radii = u * u + v * v
        terms = np.column_stack([radii, u, v, np.ones_like(u)])
        sag = -np.linalg.lstsq(terms, away, rcond=None)[0][0] * radii.max()
        return self.joins_hollow or bool(sag > _LEAST_SAG)

    @cached_property
    def height_range(self) -> tuple[float, float]:
        """Metres above the table of its lowest and highest points, leaving out strays."""
        heights = np.sort(self.table.heights[self.mask])
        strays = len(heights) // 40
        return float(heights[strays]), float(heights[-1 - strays])

    @cached_property
    def area(self) -> float:
        """Square metres, as it faces the camera."""
        return float(np.square(self.cloud.z[self.mask] * self.cloud.cell_angle).sum())

    def __or__(self, other: "DepthPatch") -> "DepthPatch":
        return DepthPatch(
            self.mask | other.mask, self.cloud, self.table, self.hollow or other.hollow
        )


def convex_patches(cloud: Cloud, table: SupportSurface, image: Image) -> list[DepthPatch]:
    """Return a patch for each thing that is above the table's plane, on the table or not."""
    bend_down, bend_across = _bends(cloud)
    smooth = table.raised & ~cloud.jumps & ~(np.fmax(bend_down, bend_across) > _CREASE)
    cores = masks.pieces(smooth, _LEAST_CORE)[:_MOST_CORES]
    labels = np.zeros(cloud.shape, np.uint8)
    for number, core in enumerate(cores, 1):
        labels[core] = number
    labels = _grown_back(labels, table.raised, cloud)
    patches = {n: DepthPatch(labels == n, cloud, table) for n in range(1, len(cores) + 1)}
    colour_steps = _colour_steps(image, cloud.shape)
    for one, other in _neighbours(labels):
        small, large = sorted((patches[one], patches[other]), key=lambda patch: patch.area)
        if small is not large and (
            _is_fragment(small, large)
            or _are_one_vessel(small, large)
            or _is_seamless(small, large, colour_steps)
        ):
            joined = small | large
            patches = {n: joined if p in (small, large) else p for n, p in patches.items()}
    return list(dict.fromkeys(patches.values()))


def _colour_steps(image: Image, shape: tuple[int, int]) -> NDArray[np.uint8]:
    """The greatest change of any channel near each cell."""
    small = cv2.resize(image, shape[::-1], interpolation=cv2.INTER_AREA)
    steps = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    return np.maximum.reduce(cv2.split(steps))


def _is_seamless(one: DepthPatch, other: DepthPatch, colour_steps: NDArray[np.uint8]) -> bool:
    """Whether only a ripple of depth noise parts them: where things meet, colour shows it too."""
    seam = one.mask & masks.grown(other.mask) & ~one.cloud.jumps
    return bool(seam.any() and (colour_steps[seam] < _FAINTEST_SEAM).mean() > _PLAIN_SEAM_SHARE)


def _is_fragment(small: DepthPatch, large: DepthPatch) -> bool:
    stands_on_it = small.height_range[1] > large.height_range[1] + _RIM_BAND
    tiny = small.area < min(_FRAGMENT_AREA, _FRAGMENT_SHARE * large.area)
    return tiny and not stands_on_it and _gap(small.points, large.points) < _RIM_BAND


def _are_one_vessel(small: DepthPatch, large: DepthPatch) -> bool:
    if not (small.hollow or large.hollow):
        return False
    higher_by = small.height_range[1] - large.height_range[1]
    if small.hollow and masks.share_in(small.mask, masks.hull(large.mask)) > _LEAST_FILL:
        return higher_by < _RIM_BAND
    return (
        abs(higher_by) < _RIM_BAND
        and _gap(small.rim, large.rim) < _RIM_GAP * np.ptp(large.rim, axis=0).max() + _RIM_BAND
        and masks.area(small.mask | large.mask)
        > _LEAST_WALLS * masks.area(masks.hull(small.mask | large.mask))
    )


def _gap(one: Points, other: Points) -> float:
    """Metres between two sets of points."""
    few, more = (points[:: 1 + len(points) // _GAP_POINTS] for points in (one, other))
    return float(np.sqrt(np.square(few[:, None] - more).sum(axis=2).min()))


def _bends(cloud: Cloud) -> NDArray[np.float32]:
    """How far the surface turns towards the camera, down and across. Convex is negative."""
    points, (height, width) = cloud.smooth_points, cloud.shape
    bends = np.full((2, height, width), np.nan, np.float32)
    if min(height, width) <= 2 * _BEND_SPAN:
        return bends
    to_camera = -_unit(points)
    for bend, (down, across) in zip(bends, ((_BEND_SPAN, 0), (0, _BEND_SPAN)), strict=True):
        steps = _unit(points[down:, across:] - points[: height - down, : width - across])
        turn = steps[down:, across:] - steps[: height - 2 * down, : width - 2 * across]
        middle = slice(down, height - down), slice(across, width - across)
        bend[middle] = np.einsum("ijk,ijk->ij", turn, to_camera[middle])
    return bends


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return vectors / np.sqrt(np.einsum("ijk,ijk->ij", vectors, vectors))[..., None]


def _grown_back(cores: Labels, raised: Mask, cloud: Cloud) -> Labels:
    """Give each raised pixel to the neighbouring core that is nearest to it in depth."""
    labels, z = np.pad(cores, 1).ravel(), np.pad(cloud.z, 1).ravel()
    width = cloud.shape[1] + 2
    spare = np.flatnonzero(np.pad(raised, 1).ravel() & (labels == 0))
    for widest_gap in _GROWING_GAPS:
        around = np.add.outer(spare, (-1, 1, -width, width))
        gaps = np.where(labels[around] > 0, np.abs(z[around] - z[spare, None]), np.inf)
        nearest, taken = gaps.argmin(axis=1), gaps.min(axis=1) < widest_gap
        labels[spare[taken]] = labels[around[taken, nearest[taken]]]
        spare = spare[~taken]
    return labels.reshape(-1, width)[1:-1, 1:-1].copy()


def _neighbours(labels: Labels) -> list[tuple[int, int]]:
    """The pairs of patches that meet in the picture, those with the longest seam first."""
    beside = cv2.dilate(labels, np.ones((5, 5), np.uint8))
    on_seam = (labels > 0) & (beside > labels)
    codes, lengths = np.unique(
        256 * labels[on_seam].astype(int) + beside[on_seam], return_counts=True
    )
    return [divmod(code, 256) for code in codes[np.argsort(-lengths, kind="stable")].tolist()]
