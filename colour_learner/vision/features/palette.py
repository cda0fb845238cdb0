"""Which colours an object has at its top, middle and bottom: enough to tell most labels apart."""

from pathlib import Path

import numpy as np

from colour_learner.values import Vector
from colour_learner.vision.features.histograms import rooted, votes
from colour_learner.vision.features.oklab import linear, paint
from colour_learner.vision.features.registry import Measure
from colour_learner.vision.samples import Patch

VERSION = 1

_MOST_PIXELS = 1500
_BANDS, _LIGHTNESSES, _TINTS = 3, 3, 7
_TINT_KNEE = 0.05
"""Tints are counted linearly up to this, and logarithmically beyond."""


def load(models: Path) -> Measure:
    return describe_palette


def describe_palette(patch: Patch) -> Vector:
    """A histogram of height, lightness and two tints, with a length of about 1."""
    step = int(patch.mask.sum()) // _MOST_PIXELS + 1
    rows, columns = (axis[::step] for axis in np.nonzero(patch.mask))
    lightness, *tints = paint(linear(patch.crop[rows, columns])).T
    height = votes(rows / len(patch.mask), 0.15, 0.85, _BANDS)
    shade = votes(lightness - np.quantile(lightness, 0.9), -0.8, 0, _LIGHTNESSES)
    a, b = (votes(np.arcsinh(tint / _TINT_KNEE), -2.4, 2.4, _TINTS) for tint in tints)
    counts = (height[:, None] * shade).reshape(-1, len(rows)) @ (a[:, None] * b).reshape(
        -1, len(rows)
    ).T
    return rooted(counts / len(rows), 0)
