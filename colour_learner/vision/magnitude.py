"""The length of a vector at every pixel."""

import numpy as np
from numpy.typing import NDArray


def magnitude(x: NDArray[np.float32], y: NDArray[np.float32]) -> NDArray[np.float32]:
    """OpenCV's own rounds by where the arrays lie in memory, so one picture has several answers."""
    return np.sqrt(x * x + y * y)
