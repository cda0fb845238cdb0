"""A distance that discounts the ways in which things that share a word differ."""

import numpy as np

from colour_learner.concepts.default.arrays import Floats

PRIOR_SPREAD = 0.25
"""The squared distance from a thing to the middle of its word. It counts as one measurement."""
SHRINKAGE = 2.5
SHRINKAGE_POWER = 0.7
"""A plain distance counts for as much as `SHRINKAGE * size ** SHRINKAGE_POWER` examples."""


class Metric:
    """The inverse of the pooled scatter within words, shrunk towards a plain distance."""

    def __init__(self, residuals: Floats, freedom: float) -> None:
        count, size = residuals.shape
        spread = (float(np.vdot(residuals, residuals)) + PRIOR_SPREAD) / (freedom + 1)
        self._ridge = SHRINKAGE * size**SHRINKAGE_POWER * spread / size
        self.prior_spread: float = PRIOR_SPREAD / self._ridge
        self._inverse: Floats | None = None
        if 2 * count < size:
            # With few examples of a long feature, the Woodbury identity keeps the matrices small.
            gram = residuals @ residuals.T + self._ridge * np.eye(count)
            self._directions = np.linalg.inv(np.linalg.cholesky(gram)) @ residuals
        else:
            self._inverse = np.linalg.inv(residuals.T @ residuals + self._ridge * np.eye(size))

    def dual(self, vectors: Floats) -> Floats:
        """The squared length of `v` is `v @ dual(v)`."""
        if self._inverse is not None:
            return vectors @ self._inverse
        return (vectors - (vectors @ self._directions.T) @ self._directions) / self._ridge
