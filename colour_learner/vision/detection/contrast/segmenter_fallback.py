"""Judge whether the contrast detector's result can stand, or the model is needed."""

from collections.abc import Sequence

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture, edge_strength
from colour_learner.vision.detection.contrast.blobs import Blob
from colour_learner.vision.detection.contrast.layout import BlobLayout
from colour_learner.vision.detection.contrast.touching import notches
from colour_learner.vision.detection.detector import Detection, Segmentation
from colour_learner.vision.samples import Mask

_CLEAR_EDGE, _FAINT_EDGE = 0.11, 0.045
_SOME_CLUTTER, _MUCH_CLUTTER = 0.04, 0.08
"""The share of the picture that is clear edges of no object."""
_SOMETHING_MISSED = 0.066
"""The share of the picture's middle that is faint edges of no object."""
_SIMPLE = 0.95
"""Solidity times crispness from which an outline is simple, so that nothing is missing from it."""
_PERFECT_OUTLINE = 0.995
_TINTED = 0.2
"""The difference in hue and saturation from which an intricate outline can be believed."""
_SPECK = 0.005
"""The share of the picture under which a lone grey blob may be a detail of a pale thing."""
_MANY_HUES = 0.81
"""The spread of hues from which a blob may be a pile. One painted thing seldom has as much."""


def segmentation_of(layout: BlobLayout, ignored: Mask, limbs: Mask | None = None) -> Segmentation:
    """Outline the blobs, and judge whether they explain the picture."""
    picture, blobs = layout.picture, layout.blobs
    edges = edge_strength(cv2.GaussianBlur(picture.planes, (3, 3), 0))
    edges -= picture.noise + np.median(edges[::4, ::4])
    edges[masks.grown(layout.taken | ignored, 4)] = 0
    clutter = (edges > _CLEAR_EDGE).mean()
    rows, columns = (side // 6 for side in picture.shape)
    missed = (edges[rows:-rows, columns:-columns] > _FAINT_EDGE).mean()
    mixed = [_hue_spread(picture, blob) > _MANY_HUES for blob in blobs]
    detections = []
    for blob, is_mixed in zip(blobs, mixed, strict=True):
        region = layout.region(blob)
        clump = is_mixed and len(notches(blob.mask)) > 1
        detections.append(Detection(region.box, region.mask, blob.crispness, clump))
    in_doubt = (
        clutter > _SOME_CLUTTER
        or missed > (_SOMETHING_MISSED if blobs else _SOMETHING_MISSED / 10)
        or any(mixed)
        or _is_print_among_cards(blobs)
        or (limbs is not None and limbs.any())
        or (bool(blobs) and _is_unclear(layout, blobs[0]))
    )
    cluttered = clutter > _MUCH_CLUTTER or any(detection.clump for detection in detections)
    return Segmentation(
        tuple(detections), limbs, in_doubt=bool(in_doubt), cluttered=bool(cluttered)
    )


def _is_print_among_cards(blobs: Sequence[Blob]) -> bool:
    """Whether some things were taken off their cards, while several others were left whole."""
    on_cards = sum(blob.mat is not None for blob in blobs)
    return 0 < on_cards < len(blobs) - 1


def _is_unclear(layout: BlobLayout, blob: Blob) -> bool:
    """Whether a blob differs only in brightness, so may have gained a shadow or lost a part."""
    planes = layout.picture.planes
    around = masks.grown(blob.whole, 6) & ~masks.grown(layout.taken, 2)
    if (
        blob.mat is not None
        or (blob.exact and blob.crispness > _PERFECT_OUTLINE)
        or not around.any()
    ):
        return False
    _, a, b = (planes[blob.mask] - np.median(planes[around], axis=0)).T
    is_speck = len(layout.blobs) == 1 and blob.whole.mean() < _SPECK
    is_intricate = masks.solidity(blob.whole) * blob.crispness < _SIMPLE
    return bool(np.median(np.hypot(a, b)) < _TINTED and (is_speck or is_intricate))


def _hue_spread(picture: Picture, blob: Blob) -> float:
    hues = picture.hues[masks.shrunk(blob.mask)]
    return float(hues.std(axis=0).sum()) if len(hues) else 0.0
