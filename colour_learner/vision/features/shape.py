"""The default shape feature, which needs no download: outline, surface and PHOW."""

from pathlib import Path

import numpy as np

from colour_learner.values import Vector
from colour_learner.vision.features.canvas import relief
from colour_learner.vision.features.outline import describe_outline
from colour_learner.vision.features.registry import Measure
from colour_learner.vision.features.surface import describe_surface
from colour_learner.vision.features.turning_phow import turning_phow
from colour_learner.vision.samples import Patch

VERSION = 3

_OUTLINE_WEIGHT, _SURFACE_WEIGHT, _PHOW_WEIGHT = 2.6, 1.5, 1.6
"""The outline weighs most, since neither pattern nor light moves it."""


def load(models: Path) -> Measure:
    return describe_shape


def describe_shape(patch: Patch) -> Vector:
    layers = relief(patch)
    return np.concatenate(
        [
            _OUTLINE_WEIGHT * describe_outline(patch.mask),
            _SURFACE_WEIGHT * describe_surface(layers),
            _PHOW_WEIGHT * turning_phow(layers),
        ]
    )
