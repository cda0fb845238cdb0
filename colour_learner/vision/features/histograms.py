"""Histograms that change smoothly with what they count."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.features.dense_sift import Floats


def votes(values: NDArray[Any], low: float, high: float, bins: int) -> Floats:
    """A column for each value, which shares one vote between its two nearest bins."""
    places = (np.clip(values.ravel(), low, high) - low) * ((bins - 1) / (high - low))
    centres = np.arange(bins, dtype=np.float32)[:, None]
    return np.maximum(1 - np.abs(places.astype(np.float32) - centres), 0)


def rooted(shares: NDArray[Any], floor: float) -> Floats:
    """Square roots even out the bins' variances. The floor keeps a nearly empty bin quiet."""
    return np.sqrt(shares.ravel() + floor).astype(np.float32)
