"""Array types, and the softmax."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Transform = Callable[[Floats], Floats]
"""Maps feature vectors, along the last axis, to others of the same length and scale."""


def softmax(scores: Floats) -> Floats:
    """Turn scores into probabilities along the last axis. Minus infinity rules a word out."""
    # SciPy has this too, but importing it would slow every command's start.
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)
