"""Which colours an object has at its top, middle and bottom: enough to tell most labels apart."""

from pathlib import Path

import numpy as np

from colour_learner.values import Vector
from colour_learner.vision.features.histograms import rooted, votes
from colour_learner.vision.features.oklab import linear, paint
from colour_learner.vision.features.registry import Measure
from colour_learner.vision.quantiles import quantile
from colour_learner.vision.samples import Patch

VERSION = 1

_MOST_PIXELS = 1500
_BANDS, _LIGHTNESSES, _TINTS = 3, 3, 7
"""Bins of height, of lightness and of each tint."""
_HEIGHT_RANGE, _LIGHTNESS_RANGE, _TINT_RANGE = (0.15, 0.85), (-0.8, 0), (-2.4, 2.4)
"""The centres of the first and last bins. Lightness is logarithmic, and 0 is the lit part's."""
_TINT_KNEE = 0.05
"""Tints are counted linearly up to this, and logarithmically beyond."""


def load(models: Path) -> Measure:
    return describe_palette


def describe_palette(patch: Patch) -> Vector:
    """Histogram the pixels' height, lightness and two tints, as a vector of about unit length."""
    step = int(patch.mask.sum()) // _MOST_PIXELS + 1
    rows, columns = (axis[::step] for axis in np.nonzero(patch.mask))
    lightness, *tints = paint(linear(patch.crop[rows, columns])).T
    height = votes(rows / len(patch.mask), *_HEIGHT_RANGE, _BANDS)
    shade = votes(lightness - quantile(lightness, 0.9), *_LIGHTNESS_RANGE, _LIGHTNESSES)
    a, b = (votes(np.arcsinh(tint / _TINT_KNEE), *_TINT_RANGE, _TINTS) for tint in tints)
    by_height_and_shade = (height[:, None] * shade).reshape(-1, len(rows))
    by_tint = (a[:, None] * b).reshape(-1, len(rows))
    return rooted(by_height_and_shade @ by_tint.T / len(rows), 0)
