"""Search for things that the detectors once missed and the tutor pointed out, by their pictures."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from colour_learner.values import Box, View
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import (
    BRIGHTNESS_WEIGHT,
    Picture,
    Planes,
    pack,
    unpack,
)
from colour_learner.vision.detection.detector import Detection
from colour_learner.vision.pointing.by_colour import outline_box
from colour_learner.vision.samples import Image, Mask, open_sample

MOST_VIEWS = 12

_SCALES = (0.75, 0.88, 1.0, 1.14, 1.33)
"""Sizes at which each picture is tried, relative to the one at which it was taught."""
_WEIGHTS = np.array([BRIGHTNESS_WEIGHT, 1, 1], np.float32)
_SAME_PICTURE = 0.07
"""The colour error under which it is the same thing from the same side, so its mask still fits."""
_SIMILAR, _SAME_OUTLINE = 0.18, 0.7
"""Up to this error it may be the thing, if a fresh outline overlaps its mask by this share."""
_CLEAR_EDGE, _EDGE_WEIGHT = 0.06, 0.15
"""The edge that an outline must lie on, and how much a lack of it adds to the error."""
_ALREADY_FOUND = 0.6
"""The IoU from which a match is an object that is known."""
_COVERED = 0.95
"""The share of a pixel that the mask must cover for its colour to be the thing's alone."""


class PointedThings:
    def __init__(self, views: Sequence[View] = ()) -> None:
        self._templates = [(open_sample(view.samples[0]), view.pointed_size) for view in views]

    def search(self, image: Image, known: Sequence[Detection]) -> list[Detection]:
        """Return those of them that are in the picture and are not among the `known` objects."""
        if not self._templates or (picture := Picture(image)).is_tiny:
            return []
        found: list[Detection] = []
        for patch, size in self._templates:
            matches = (_match(picture, patch.crop, patch.mask, size * scale) for scale in _SCALES)
            best = min(filter(None, matches), key=lambda match: match[0], default=None)
            if best is None or best[0] > _SIMILAR:
                continue
            error, box = best[0], masks.rescaled(best[1], picture.shape, image.shape)
            expected = Detection(box, masks.resized(patch.mask, (box[3] - box[1], box[2] - box[0])))
            if any(expected.overlap(other) > _ALREADY_FOUND for other in (*known, *found)):
                continue
            if detection := _confirmed(picture, expected, error):
                found.append(replace(detection, score=1 - error, pointed=True))
        return found


def _match(picture: Picture, crop: Image, mask: Mask, size: float) -> tuple[float, Box] | None:
    """Where a stored crop fits best at one size, and its mean colour error there."""
    scale = size * max(picture.shape) / max(mask.shape)
    width, height = (round(side * scale) for side in mask.shape[::-1])
    if min(width, height) < 4 or height > picture.shape[0] or width > picture.shape[1]:
        return None
    cover = cv2.resize(mask.astype(np.float32), (width, height), interpolation=cv2.INTER_AREA)
    inside = cover > _COVERED
    if masks.area(inside) < picture.least_area / 2:
        return None
    template: Planes = unpack(pack(cv2.resize(crop, (width, height), interpolation=cv2.INTER_AREA)))
    errors = cv2.matchTemplate(
        picture.planes * _WEIGHTS, template * _WEIGHTS, cv2.TM_SQDIFF, mask=masks.as_bytes(inside)
    )
    # A plain thing fits anywhere within a larger one of its colour, but has edges in one place.
    outline = (cover > 0.5) & ~masks.shrunk(np.pad(cover > 0.5, 1))[1:-1, 1:-1]
    edges = cv2.matchTemplate(
        np.minimum(picture.edges, 3 * _CLEAR_EDGE), outline.astype(np.float32), cv2.TM_CCORR
    )
    lacking = 3 * _CLEAR_EDGE - edges / masks.area(outline)
    error, _, (x, y), _ = cv2.minMaxLoc(
        np.sqrt(np.maximum(errors, 0) / masks.area(inside)) + _EDGE_WEIGHT * lacking
    )
    return error, (x, y, x + width, y + height)


def _confirmed(picture: Picture, expected: Detection, error: float) -> Detection | None:
    """Outline it afresh. A patch of the table in its colour has no outline."""
    image = picture.image
    small = masks.painted(expected, image.shape, picture.shape)
    if not small.any() or np.median(picture.edges[small & ~masks.shrunk(small)]) < _CLEAR_EDGE:
        return None
    margin = max(expected.mask.shape) // 16
    found = outline_box(image, masks.clipped(expected.box, image.shape, margin))
    shared = found.shared_area(expected)
    if not found.mask.all() and shared > _SAME_OUTLINE * max(
        masks.area(found.mask), masks.area(expected.mask)
    ):
        return found
    return expected if error < _SAME_PICTURE else None
