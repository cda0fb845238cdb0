"""Redraw a patch so that its place, size and brightness no longer matter."""

import cv2
import numpy as np

from colour_learner.vision.dense_sift import Floats
from colour_learner.vision.samples import Patch


def relief(patch: Patch) -> Floats:
    """Brightness relative to the object's own, so alike for any paint: 1 on average, 0 outside."""
    grey = patch.crop.astype(np.float32) @ np.ones(3, np.float32) + 1
    return grey * patch.mask / grey[patch.mask].mean()


def centred(picture: Floats, side: int, margin: int) -> Floats:
    """Scaled so that its longer side is `side`, in the middle of a square of zeros."""
    height, width = (max(1, round(n * side / max(picture.shape[:2]))) for n in picture.shape[:2])
    square = np.zeros((side + 2 * margin,) * 2 + picture.shape[2:], np.float32)
    top, left = (len(square) - height) // 2, (len(square) - width) // 2
    method = cv2.INTER_AREA if side < max(picture.shape[:2]) else cv2.INTER_LINEAR
    square[top : top + height, left : left + width] = cv2.resize(
        picture, (width, height), interpolation=method
    )
    return square
