"""PHOW (Bosch, Zisserman and Muñoz, 2007): dense SIFT at several scales, as a bag of words."""

from functools import cache
from pathlib import Path

import numpy as np

from colour_learner.values import Vector
from colour_learner.vision.features.canvas import centred, relief
from colour_learner.vision.features.dense_sift import LENGTH, Floats, dense_sift
from colour_learner.vision.features.registry import Measure
from colour_learner.vision.samples import Patch

VERSION = 2
DATA = Path(__file__).parent / "data"
CODEBOOK = DATA / "codebook.npy"

_SIDE, _MARGIN = 72, 12
"""Pixels. The margin lets descriptors lie across the outline."""
FLAT = 0.002
"""Descriptors with less contrast describe only noise."""


def load(models: Path) -> Measure:
    return phow


def phow(patch: Patch) -> Vector:
    """Measure the 2017 paper's shape feature: the square root of each visual word's share."""
    # Words and descriptors have unit length, so the nearest has the largest product.
    words = (descriptors(relief(patch)) @ _codebook().T).argmax(axis=1)
    counts = np.bincount(words, minlength=len(_codebook()))
    return np.sqrt(counts / max(len(words), 1)).astype(np.float32)


def descriptors(relief: Floats) -> Floats:
    """Compute a descriptor, one a row, for each place and scale that is not flat."""
    found = dense_sift(np.ascontiguousarray(centred(relief, _SIDE, _MARGIN)[..., 0]))
    return np.moveaxis(found.vectors, 1, -1)[found.contrast > FLAT].reshape(-1, LENGTH)


@cache
def _codebook() -> Floats:
    words = np.load(CODEBOOK).astype(np.float32)
    return words / np.linalg.norm(words, axis=1, keepdims=True)
