"""When a photo is worth the segmentation model's time, and when its answer is taken."""

from collections.abc import Callable

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.blobs import Blob
from colour_learner.vision.detection.layout import Layout
from colour_learner.vision.detection.outline import enlarge
from colour_learner.vision.detection.planes import Picture, Planes
from colour_learner.vision.samples import Image, Mask, Region

SecondOpinion = Callable[[Image, Mask], Region | None]
"""Finds the chief object within a mask."""

_ONE_SURFACE = 0.05


def reconsider(
    layout: Layout, ask: SecondOpinion, ignored: Mask
) -> tuple[list[Region], list[Blob]]:
    """The chief object, if the model has a better one, and the blobs that still stand."""
    picture, blobs = layout.picture, layout.blobs
    # The model would take a pile of things for one.
    several = sum(map(_is_solid, blobs)) > 1
    if several or not (_in_doubt(layout, blobs[0]) if blobs else _is_busy(picture)):
        return [], blobs
    better = ask(picture.image, ~ignored)
    if better is None:
        return [], blobs
    overlaps = [masks.overlap(enlarge(picture, blob.box), better.box) for blob in blobs]
    if blobs and masks.solidity(blobs[0].whole) > 0.93 and overlaps[0] > 0:
        scale = picture.image.shape[0] / picture.shape[0]
        if masks.area(better.mask) < 0.4 * blobs[0].area * scale**2:
            return [], blobs  # A label or a seam.
    others = [blob for blob, overlap in zip(blobs, overlaps, strict=True) if overlap < 0.1]
    return [better], [blob for blob in others if _is_solid(blob) or not _in_doubt(layout, blob)]


def _is_solid(blob: Blob) -> bool:
    large = blob.area > 0.01 * blob.mask.size
    return large and not blob.dark and blob.strength > 0.25 and masks.solidity(blob.whole) > 0.85


def _in_doubt(layout: Layout, blob: Blob) -> bool:
    """Its outline is irregular, and more than one surface lies round it, as when it is held."""
    if blob.mat is not None or masks.solidity(blob.whole) * blob.crispness > 0.94:
        return False
    around = layout.picture.planes[masks.grown(blob.whole, 6) & ~masks.grown(layout.taken, 2)]
    return len(around) > 0 and _variety(around, 90) > _ONE_SURFACE


def _is_busy(picture: Picture) -> bool:
    """Whether the middle holds more than a surface with its grain and shading."""
    height, width = picture.shape
    middle = cv2.blur(picture.planes, (9, 9))[height // 6 : -height // 6, width // 6 : -width // 6]
    return _variety(middle[::2, ::2].reshape(-1, 3), 95) > _ONE_SURFACE


def _variety(colours: Planes, percentile: float) -> float:
    """How far colours stray from their median in hue, beyond what shading does to a surface."""
    usual = np.median(colours, axis=0)
    light, a, b = (colours - usual).T
    strays = np.percentile(np.hypot(a, b) - 0.1 * np.abs(light), percentile)
    return float(strays - 0.3 * np.hypot(*usual[1:]))
