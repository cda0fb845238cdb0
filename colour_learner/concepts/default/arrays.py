"""Array types, and the one formula that several modules share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


def softmax(scores: Floats) -> Floats:
    """Along the last axis, where a word that is ruled out scores minus infinity."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)
