"""With the segmentation model: the thing that a hand holds.

The hand and the background both run out of the picture, and the thing does not. No colour is
assumed for any of them.
"""

from itertools import product

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.planes import Map
from colour_learner.vision.detection.segmenter import Prepared, Segment, Segmenter
from colour_learner.vision.samples import Image, Mask, Region

_GRID = np.linspace(0.08, 0.92, 8)
_LEAST_SHARE = 0.006


def held_region(segmenter: Segmenter, image: Image, focus: Mask | None = None) -> Region | None:
    """`focus`, of any resolution, is where the thing must mostly lie."""
    prepared = segmenter.prepare(image)
    answers = [prepared.at(x, y) for x, y in product(_GRID, _GRID)]
    segments = [segment for answer in answers for segment in answer]
    outside = _outside([max(answer, key=lambda segment: segment.quality) for answer in answers])
    if focus is not None:
        outside[~masks.resized(focus, outside.shape)] = 1

    left_over = masks.grown(masks.shrunk(outside < 0.4))
    for piece in masks.pieces(left_over, _LEAST_SHARE * outside.size)[:3]:
        segments += _boxed(prepared, piece)
    best = max(segments, key=lambda segment: _merit(segment, outside))
    if _merit(best, outside) > 0:
        best = max([best, *_boxed(prepared, _body(best))], key=lambda s: _merit(s, outside))
    if _merit(best, outside) < 0.03:
        return None

    size = (image.shape[1], image.shape[0])
    logits = np.where(masks.grown(_body(best)), best.logits, np.minimum(best.logits, -1))
    mask = cv2.resize(logits, size) > 0
    return masks.region(mask) if mask.any() else None


def _outside(segments: list[Segment]) -> Map:
    """How surely each pixel belongs to something that runs out of the picture.

    Where segments overlap the surest decides, as the model may also offer hand and thing as one.
    """
    outside = np.zeros(segments[0].logits.shape, np.float32)
    for segment in sorted(segments, key=lambda segment: segment.quality):
        mask = segment.logits > 0
        if segment.quality > 0.6 and _runs_out(mask):
            outside[mask] = segment.quality
        elif segment.quality > 0.75:
            outside[mask] *= 0.3
    return outside


def _boxed(prepared: Prepared, mask: Mask) -> list[Segment]:
    return prepared.within(*(edge / len(mask) for edge in masks.bounds(mask)))


def _runs_out(mask: Mask) -> bool:
    return masks.area(mask) - masks.area(mask[1:-1, 1:-1]) > 0.08 * len(mask)


def _body(segment: Segment) -> Mask:
    """Without specks. Fingers may cut a thing into a few large pieces."""
    mask = segment.logits > 0
    return masks.union(masks.pieces(mask, 0.1 * masks.area(mask)), mask.shape)


def _merit(segment: Segment, outside: Map) -> float:
    mask = segment.logits > 0
    share = masks.area(mask) / mask.size
    if (
        segment.quality < 0.45
        or share < _LEAST_SHARE
        or _runs_out(mask)
        or not _body(segment).any()
    ):
        return 0.0
    steadiness = masks.area(segment.logits > 1) / masks.area(segment.logits > -1)
    own = 1 - float(masks.mean_in(outside, mask)[0])
    x0, y0, x1, y1 = masks.bounds(mask)
    off_centre = ((x0 + x1) / len(mask) - 1) ** 2 + ((y0 + y1) / len(mask) - 1) ** 2
    return segment.quality * steadiness * share**0.5 * own * float(np.exp(-1.5 * off_centre))
