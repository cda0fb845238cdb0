"""Soft histograms, which change smoothly with the values that they count."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.features.dense_sift import Floats


def votes(values: NDArray[Any], low: float, high: float, bins: int) -> Floats:
    """Share each value's vote between its two nearest bins. The result goes by bin and value."""
    places = (np.clip(values.ravel(), low, high) - low) * ((bins - 1) / (high - low))
    centres = np.arange(bins, dtype=np.float32)[:, None]
    return np.maximum(1 - np.abs(places.astype(np.float32) - centres), 0)


def rooted(shares: NDArray[Any], floor: float) -> Floats:
    """Take square roots, to even out the bins' variances. `floor` damps nearly empty bins."""
    return np.sqrt(shares.ravel() + floor).astype(np.float32)
