"""Describe a surface without its colour: matt or glossy, smooth or rough, plain or patterned."""

from itertools import pairwise

import cv2
import numpy as np

from colour_learner.values import Vector
from colour_learner.vision.features.canvas import with_area
from colour_learner.vision.features.dense_sift import Floats
from colour_learner.vision.features.histograms import rooted, votes

_SIDE = 72
"""Objects are scaled to the area of this square, so that their size does not matter."""
_BLURS = (0.5, 1, 2, 4, 8)
"""The standard deviations, in pixels, of a difference-of-Gaussians pyramid."""
_DARK = 0.1
"""Added to brightness before its logarithm, to damp the noise in shadows."""
_FAINT = 0.01
"""Contrast is counted linearly up to this, and logarithmically beyond."""


def describe_surface(relief: Floats) -> Vector:
    """Histogram the contrast at four scales, the gradient at two, and the brightness."""
    grey, mask = cv2.split(np.pad(with_area(relief, _SIDE), ((2, 2), (2, 2), (0, 0))))
    # The rim is mixed with whatever lay behind the object.
    inside = cv2.erode((mask > 0.9).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    if not inside.any():
        inside = mask >= mask.max() / 2
    layers = np.dstack([grey * inside, inside])
    blurred = (cv2.GaussianBlur(layers, (0, 0), sigma) for sigma in _BLURS)
    levels = [np.log(blur[..., 0] / (blur[..., 1] + 1e-6) + _DARK) for blur in blurred]

    contrasts = [(fine - coarse)[inside] for fine, coarse in pairwise(levels)]
    slopes = [np.hypot(*np.gradient(level))[inside] for level in levels[1::2]]
    histograms = [
        *(votes(np.arcsinh(contrast / _FAINT), -4, 4, 9) for contrast in contrasts),
        *(votes(np.arcsinh(slope / _FAINT), 0, 4, 6) for slope in slopes),
        votes(levels[1][inside], -1.2, 0.9, 8),
    ]
    shares = np.concatenate([histogram.mean(axis=1) for histogram in histograms])
    return rooted(shares, 0.001) / len(histograms) ** 0.5
