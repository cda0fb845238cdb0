"""Normalise a patch's position, size, rotation or brightness."""

import cv2
import numpy as np

from colour_learner.vision.features.dense_sift import Floats
from colour_learner.vision.samples import Patch

_LONGEST = 4
"""`with_area` makes nothing longer than this many times `side`, however thin its mask."""


def relief(patch: Patch) -> Floats:
    """Make two layers: brightness over the object's mean, which any paint shares, and the mask."""
    grey = patch.crop.astype(np.float32) @ np.ones(3, np.float32) + 1
    return np.dstack([grey * patch.mask / grey[patch.mask].mean(), patch.mask])


def with_area(layers: Floats, side: int) -> Floats:
    """Scale the layers so that the mask, the last layer, has an area of `side` squared."""
    scale = side / max(np.sqrt(layers[..., -1].sum()), max(layers.shape[:2]) / _LONGEST)
    return _scaled(layers, scale, cv2.INTER_LINEAR)


def centred(layers: Floats, side: int, margin: int) -> Floats:
    """Scale the layers' longer side to `side`, and centre them in a square of zeros."""
    scaled = _scaled(layers, side / max(layers.shape[:2]), cv2.INTER_CUBIC)
    spare = [side + 2 * margin - length for length in scaled.shape[:2]]
    return np.pad(scaled, [*((n // 2, n - n // 2) for n in spare), (0, 0)])


def levelled(layers: Floats, degrees: float, margin: int) -> Floats:
    """Rotate the layers so that the long axis of the mask, the last layer, lies at this angle."""
    mask = layers[..., -1]
    rows, columns = np.nonzero(mask >= mask.max() / 2)
    points = columns + 1j * rows
    axis = np.angle(((points - points.mean()) ** 2).sum()) / 2
    turn = np.exp(1j * (np.radians(degrees) - axis))
    points *= turn
    low = complex(points.real.min(), points.imag.min())
    extent = complex(points.real.max(), points.imag.max()) - low
    width, height = (round(length) + 2 * margin + 2 for length in (extent.real, extent.imag))
    shift = (complex(width - 1, height - 1) - extent) / 2 - low
    matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    return cv2.warpAffine(layers, matrix, (width, height))


def _scaled(layers: Floats, scale: float, enlarging: int) -> Floats:
    height, width = (max(1, round(length * scale)) for length in layers.shape[:2])
    method = cv2.INTER_AREA if scale < 1 else enlarging
    return cv2.resize(layers, (width, height), interpolation=method)
