"""Rotation-invariant PHOW.

Turning a descriptor by a quarter, or mirroring it, only reorders its components. So each visual
word stands for all eight of its poses, and two passes 45 degrees apart cover the turns between.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Vector
from colour_learner.vision.features.canvas import levelled, with_area
from colour_learner.vision.features.dense_sift import LENGTH, Floats, dense_sift
from colour_learner.vision.features.histograms import rooted
from colour_learner.vision.features.phow import DATA, FLAT

CODEBOOK = DATA / "turning_codebook.npy"

_SIDE = 56
_SIZES, _STEP = (4, 8), 4
"""A smaller image and a coarser grid than plain PHOW's, to pay for the two passes."""
_ON_OBJECT = 0.3
"""A descriptor counts if the mask covers this much of the pixel at its centre."""
_SHARPNESS = 30
"""A descriptor shares its vote among the near words, which lets a small codebook do."""


def turning_phow(relief: Floats) -> Vector:
    """Histogram the visual words, each descriptor voting in the pose that fits each best."""
    nearness = closeness(descriptors(relief), _codebook()).max(axis=0)
    shares = np.exp(_SHARPNESS * (nearness - nearness.max(axis=0)))
    return rooted((shares / shares.sum(axis=0)).sum(axis=1) / max(shares.shape[1], 1), 1e-4)


def descriptors(relief: Floats) -> Floats:
    """Compute a descriptor for each place, scale and pass. Those of flat places fade to zero."""
    rows, layers = [], with_area(relief, _SIDE)
    for degrees in (0, 45):
        turned = levelled(layers, degrees, margin=3 * max(_SIZES) // 2)
        found = dense_sift(np.ascontiguousarray(turned[..., 0]), _SIZES, _STEP)
        on_object = turned[..., 1][np.ix_(found.y, found.x)] > _ON_OBJECT
        contrast = found.contrast[:, on_object].reshape(-1, 1)
        vectors = np.moveaxis(found.vectors, 1, -1)[:, on_object].reshape(-1, LENGTH)
        rows.append(vectors * contrast / np.hypot(contrast, FLAT))
    return np.vstack(rows)


def closeness(vectors: Floats, words: Floats) -> Floats:
    """Compute minus half the squared distances, by pose, word and vector, up to a constant."""
    posed = words[:, poses()].transpose(1, 0, 2).reshape(-1, LENGTH)
    products = (posed @ vectors.T).reshape(len(poses()), len(words), len(vectors))
    return products - 0.5 * (words * words).sum(axis=1, keepdims=True)


@cache
def poses() -> NDArray[np.intp]:
    """List the orders of a descriptor's components after each quarter turn and mirroring."""
    order, orders = np.arange(LENGTH).reshape(4, 4, 8), []
    for _ in range(4):
        orders += [order, order[::-1, :, -np.arange(8)]]
        order = np.roll(np.rot90(order), -2, axis=2)
    return np.reshape(orders, (8, LENGTH))


@cache
def _codebook() -> Floats:
    return np.load(CODEBOOK).astype(np.float32)
