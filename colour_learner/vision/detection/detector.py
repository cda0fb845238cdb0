"""What every detector takes in and gives out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp, sqrt
from typing import Protocol, runtime_checkable

import numpy as np

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.geometry.plane import Plane
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Mask, Region

MOST_OBJECTS = 40

_SLIVER = 0.02
"""A smaller share of a mask is not worth cutting out."""
_RIM = 0.03
"""Of an object's longer side: how far two outlines of it may disagree."""
_LEAST_REST = 0.15
"""A smaller share that is left of a mask is no object."""
_LEAST_HIDDEN = 0.05
"""Relative to what is seen of an object. Less makes no difference to its features."""


@dataclass(frozen=True, eq=False)
class Detection(Region):
    """One object in one frame: its box, its mask at the frame's resolution, and a score."""

    score: float = 1.0
    """From 0 to 1: how surely it is one whole object."""
    clump: bool = False
    """It may be several things."""
    by_model: bool = False
    """The model has judged it to be one whole thing."""
    occluded: bool = False
    """Another object hides a part of it."""
    pointed: bool = False
    """The detectors had missed it, and the tutor pointed it out."""

    @classmethod
    def from_mask(
        cls, mask: Mask, score: float = 1.0, clump: bool = False, corner: tuple[int, int] = (0, 0)
    ) -> "Detection":
        """Crop a mask to its bounds. `corner` is where its first pixel lies in the frame."""
        box = masks.bounds(mask)
        return cls(masks.shifted(box, *corner), mask[masks.window(box)].copy(), score, clump)

    def contains(self, x: int, y: int) -> bool:
        """Whether a pixel is within its outline."""
        x0, y0, x1, y1 = self.box
        return x0 <= x < x1 and y0 <= y < y1 and bool(self.mask[y - y0, x - x0])

    def shared_area(self, other: "Detection") -> int:
        return masks.area(self.mask & other._within(self.box))

    def overlap(self, other: "Detection") -> float:
        """The IoU of the two masks."""
        shared = self.shared_area(other)
        return shared / (masks.area(self.mask) + masks.area(other.mask) - shared)

    def without(self, others: Sequence["Detection"]) -> "Detection | None":
        """What is left when other detections are cut out of it, or None if that is only a rim."""
        taken = masks.union([other._within(self.box) for other in others], self.mask.shape)
        if masks.share_in(self.mask, taken) < _SLIVER:
            return self
        rim = max(1, round(_RIM * max(self.mask.shape)))
        rest = masks.grown(masks.shrunk(self.mask & ~taken, rim), rim) & self.mask
        if masks.area(rest) < _LEAST_REST * masks.area(self.mask):
            return None
        return Detection.from_mask(rest, self.score, self.clump, self.box[:2])

    def _within(self, box: Box) -> Mask:
        """Its mask, cut or padded to another box."""
        mask = np.zeros((box[3] - box[1], box[2] - box[0]), bool)
        if masks.overlap(box, self.box):
            shared = (*map(max, box[:2], self.box[:2]), *map(min, box[2:], self.box[2:]))
            here, there = (
                masks.window(masks.shifted(shared, -b[0], -b[1])) for b in (box, self.box)
            )
            mask[here] = self.mask[there]
        return mask

    def rescaled(self, shape: tuple[int, ...], new_shape: tuple[int, ...]) -> "Detection":
        """The same in a picture of another resolution."""
        x0, y0, x1, y1 = box = masks.rescaled(self.box, shape, new_shape)
        mask = masks.resized(self.mask, (y1 - y0, x1 - x0))
        return replace(self, box=box, mask=mask if mask.any() else ~mask)


@dataclass(frozen=True, eq=False)
class Segmentation:
    """All that a detector makes of one frame."""

    detections: tuple[Detection, ...] = ()
    """The most prominent first."""
    people: Mask | None = None
    """Where people, hands and grippers are, at any resolution."""
    faces: Mask | None = None
    """Where heads may be. Nothing there is stored, even if it is pointed at."""
    plane: Plane | None = None
    """The surface that the objects stand on."""
    in_doubt: bool = False
    """The scene is too hard for this detector, so a slower one is worth its time."""
    cluttered: bool = False
    """It is so far in doubt that the detections are probably wrong."""


@runtime_checkable
class Detector(Protocol):
    def detect(self, frame: Frame) -> Segmentation: ...


def by_prominence(
    detections: Sequence[Detection], image_shape: tuple[int, ...]
) -> tuple[Detection, ...]:
    """Put large, sure and central objects first, and keep no more than can be tracked."""

    def prominence(detection: Detection) -> float:
        size = sqrt(masks.area(detection.mask))
        return detection.score * size * centrality(detection.box, image_shape)

    return tuple(sorted(detections, key=prominence, reverse=True)[:MOST_OBJECTS])


def with_occlusion(detections: Sequence[Detection]) -> tuple[Detection, ...]:
    """Mark each detection that has a large dent in its outline, which other objects fill."""

    def is_occluded(detection: Detection) -> bool:
        others = [
            d for d in detections if d is not detection and masks.overlap(d.box, detection.box)
        ]
        if not others:
            return False
        dents = masks.hull(detection.mask) & ~detection.mask
        in_front = masks.union([other._within(detection.box) for other in others], dents.shape)
        hidden = masks.area(dents & in_front)
        return hidden > max(_LEAST_HIDDEN * masks.area(detection.mask), masks.area(dents) / 2)

    return tuple(replace(d, occluded=True) if is_occluded(d) else d for d in detections)


def centrality(box: Sequence[float], shape: tuple[int, ...]) -> float:
    """1 for a box in the middle of the picture, falling to 0.14 in the middle of a side."""
    x0, y0, x1, y1 = box
    return exp(-2 * (((x0 + x1) / shape[1] - 1) ** 2 + ((y0 + y1) / shape[0] - 1) ** 2))
