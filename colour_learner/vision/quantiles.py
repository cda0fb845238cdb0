"""NumPy's median and quantile, several times as fast on the few thousand pixels of one object."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def median(values: NDArray[Any]) -> NDArray[np.float64]:
    """Compute `np.median(values, axis=0)`, for values that hold no NaN."""
    # A full vectorised sort beats NumPy's partition here, but only of wider numbers than bytes.
    ordered = values.T.astype(np.promote_types(values.dtype, np.float32), order="C")
    ordered.sort()
    count = len(values)
    return (ordered[..., (count - 1) // 2].astype(np.float64) + ordered[..., count // 2]) / 2


def quantile(values: NDArray[Any], share: float) -> float:
    """Compute `np.quantile(values, share)`, for a flat array that holds no NaN."""
    ordered = np.sort(values)
    lower, fraction = divmod(share * (len(ordered) - 1), 1)
    below, above = ordered[int(lower)], ordered[min(int(lower) + 1, len(ordered) - 1)]
    return float(below + fraction * (above - below))
