"""Objects from depth, with colour for their exact edges and for what depth cannot see."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.depth.cloud import Cloud
from colour_learner.vision.detection.depth.occluded_halves import with_halves_joined
from colour_learner.vision.detection.depth.patches import DepthPatch, convex_patches
from colour_learner.vision.detection.depth.table import SupportSurface, find_table
from colour_learner.vision.detection.detector import (
    Detection,
    Detector,
    Segmentation,
    by_prominence,
)
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image, Mask

_LEAST_AREA = 0.0002
"""Square metres."""
_ARM_HEIGHT = 0.06
"""Metres above the table at which an arm comes into the picture."""
_ARM_LENGTH = 2.0
"""An arm's length to its width."""
_MOSTLY_OUTSIDE = 0.35
"""The share of an outline along the picture's border from which a thing is scenery."""
_EDGE_BAND = 2
"""Cells by which depth's edges may be off those of the colour image."""
_CLUMP_SOLIDITY = 0.62
"""A patch with deeper dents than this may be several things."""
_MOST_TAKEN, _LEAST_ON_TABLE = 0.15, 0.9
"""The shares of a flat thing that may be another object's, and that must be on the table."""
_SAME_OBJECT = 0.6
"""The IoU from which depth and colour agree on an object."""


@dataclass(frozen=True, eq=False)
class Standing:
    """What depth alone shows."""

    table: SupportSurface
    detections: list[Detection]
    arms: Mask
    scenery: Mask
    """What is beside the table, below it or out of reach. The masks are on the cloud's grid."""


class DepthDetector:
    """Finds what stands on a table. With no table, it gives what `by_colour` finds within reach."""

    def __init__(self, by_colour: Detector, reach: float) -> None:
        self._by_colour = by_colour
        self._reach = reach

    def detect(self, frame: Frame) -> Segmentation:
        coloured = self._by_colour.detect(frame)
        standing = find_standing(frame, self._reach)
        if standing is None:
            return within_reach(coloured, frame, self._reach)

        def on_grid(detection: Detection) -> Mask:
            return masks.painted(detection, frame.image.shape, standing.arms.shape)

        taken = masks.union(
            [standing.arms, *map(on_grid, standing.detections)], standing.arms.shape
        )
        taken = masks.grown(taken, _EDGE_BAND)
        flat = [
            found
            for found in coloured.detections
            if _lies_on(standing.table, on_grid(found), taken)
        ]
        detections = with_halves_joined(standing.detections, standing.table, frame.image) + flat
        agreed = len(detections) == len(coloured.detections) and all(
            any(masks.overlap(found.box, other.box) > _SAME_OBJECT for other in coloured.detections)
            for found in detections
        )
        return Segmentation(
            by_prominence(detections, frame.image.shape),
            standing.arms,
            coloured.faces,
            standing.table.plane,
            in_doubt=coloured.in_doubt or not agreed or bool(standing.arms.any()),
        )


def find_standing(frame: Frame, reach: float) -> Standing | None:
    """Segment by depth alone. None if the frame has no depth, or its depth shows no table."""
    if frame.depth is None:
        return None
    cloud = Cloud(frame, frame.depth)
    table = find_table(cloud, reach)
    if table is None:
        return None
    patches = convex_patches(cloud, table, frame.image)
    arms = [patch for patch in patches if _is_arm(patch)]
    things = [patch for patch in patches if patch not in arms and _is_object(patch)]
    things = [patch for patch in things if _is_supported(patch, things + arms)]
    detections = [
        replace(
            found, score=(solidity := masks.solidity(found.mask)), clump=solidity < _CLUMP_SOLIDITY
        )
        for found in _snapped_to_colour([_solid(patch) for patch in things], frame.image)
    ]
    on_table = masks.union([table.over, *(patch.mask for patch in things)], cloud.shape)
    level = np.abs(table.heights) <= 2 * table.noise_floor
    return Standing(
        table,
        detections,
        masks.union([arm.mask for arm in arms], cloud.shape),
        cloud.known & ~on_table & ~(level & table.extent),
    )


def _is_object(patch: DepthPatch) -> bool:
    return (
        patch.area > _LEAST_AREA
        and masks.share_in(patch.mask, patch.table.over) > 0.5
        and masks.border_share(patch.mask, patch.cloud.margin) < _MOSTLY_OUTSIDE
    )


def _is_arm(patch: DepthPatch) -> bool:
    """Whether it is long, and its end comes into the picture well above the table."""
    margin = patch.cloud.margin
    entry = patch.mask.copy()
    entry[margin:-margin, margin:-margin] = False
    if not entry.any() or not (patch.mask & patch.table.over).any():
        return False
    width, length = sorted(cv2.minAreaRect(masks.outer_contour(patch.mask))[1])
    entry_height = float(np.median(patch.table.heights[entry]))
    return bool(length > _ARM_LENGTH * width and entry_height > _ARM_HEIGHT)


def _is_supported(patch: DepthPatch, others: list[DepthPatch]) -> bool:
    """Whether it comes down to the table, or another thing holds it up or hides its foot."""
    if patch.height_range[0] < _ARM_HEIGHT:
        return True
    around = masks.grown(patch.mask, patch.cloud.margin)
    return any(other is not patch and (other.mask & around).any() for other in others)


def _solid(patch: DepthPatch) -> Mask:
    """Close the holes that are a vessel's floor or a lack of depth, but not a ring's middle."""
    whole = masks.filled(masks.shrunk(masks.grown(patch.mask, 2), 2))
    floor = np.abs(patch.table.heights) <= patch.table.noise_floor
    return patch.mask | (whole & (~patch.cloud.known | (floor & patch.hollow)))


def _lies_on(table: SupportSurface, mask: Mask, taken: Mask) -> bool:
    """Whether a thing that colour found is on the table, where depth found none: flat or black."""
    is_free = masks.share_in(mask, taken) < _MOST_TAKEN
    return is_free and masks.share_in(mask, table.extent) > _LEAST_ON_TABLE


def _snapped_to_colour(patches: list[Mask], image: Image) -> list[Detection]:
    """Move each outline to the nearest edge in the colour image, by watershed."""
    if not patches:
        return []
    shape = patches[0].shape
    markers = (~masks.grown(masks.union(patches, shape), _EDGE_BAND)).astype(np.uint8)
    for label, mask in enumerate(patches, 2):
        inside = masks.depth_inside(mask)
        ridge = inside >= cv2.dilate(inside, np.ones((3, 3), np.uint8))  # Keeps thin parts.
        markers[(inside > _EDGE_BAND) | (ridge & (inside > 1))] = label
    size = (min(2 * shape[1], image.shape[1]), min(2 * shape[0], image.shape[0]))
    labels = cv2.resize(markers, size, interpolation=cv2.INTER_NEAREST_EXACT).astype(np.int32)
    cv2.watershed(cv2.resize(image, size), labels)
    # The watershed leaves its dividing lines to no one.
    parted = np.maximum(labels, 0).astype(np.uint8)
    parted = np.where(parted > 0, parted, cv2.dilate(parted, np.ones((2, 2), np.uint8)))
    found = (Detection.from_mask(parted == label) for label in range(2, len(patches) + 2))
    return [
        detection.rescaled(parted.shape, image.shape) for detection in found if detection.mask.any()
    ]


def within_reach(found: Segmentation, frame: Frame, reach: float) -> Segmentation:
    """Drop the detections that depth shows to be too far away."""
    if frame.depth is None:
        return found
    far = (frame.depth > reach) & np.isfinite(frame.depth)
    near = [
        detection
        for detection in found.detections
        if masks.share_in(masks.painted(detection, frame.image.shape, far.shape), far) < 0.5
    ]
    # Clutter that is out of reach is no reason to want a better detector.
    all_far = not near and far.sum() > (frame.depth <= reach).sum()
    return replace(found, detections=tuple(near), cluttered=found.cluttered and not all_far)
