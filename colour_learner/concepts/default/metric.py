"""A Mahalanobis distance that discounts the ways in which examples of one word differ."""

import numpy as np

from colour_learner.concepts.default.arrays import Floats

PRIOR_SPREAD = 0.25
"""The expected squared distance from an example to its centroid. It counts as one measurement."""
SHRINKAGE = 2.5
SHRINKAGE_POWER = 0.7
"""Euclidean distance counts for as much as `SHRINKAGE * size ** SHRINKAGE_POWER` examples, since a
longer feature needs more examples before its covariance can be trusted."""


class Metric:
    """The inverse of the pooled within-word scatter, shrunk towards the identity, as in LDA."""

    def __init__(self, residuals: Floats, degrees_of_freedom: float) -> None:
        """Fit it to the examples' offsets from their centroids, one a row."""
        count, size = residuals.shape
        spread = (float(np.vdot(residuals, residuals)) + PRIOR_SPREAD) / (degrees_of_freedom + 1)
        self._ridge = SHRINKAGE * size**SHRINKAGE_POWER * spread / size
        self.prior_spread: float = PRIOR_SPREAD / self._ridge
        """`PRIOR_SPREAD` as this metric measures it."""
        self._inverse: Floats | None = None
        if 2 * count < size:
            # With few examples of a long feature, the Woodbury identity keeps the matrices small.
            gram = residuals @ residuals.T + self._ridge * np.eye(count)
            self._directions = np.linalg.inv(np.linalg.cholesky(gram)) @ residuals
        else:
            self._inverse = np.linalg.inv(residuals.T @ residuals + self._ridge * np.eye(size))

    def dual(self, vectors: Floats) -> Floats:
        """Multiply by the inverse scatter, so that `u @ dual(v)` is this metric's inner product."""
        if self._inverse is not None:
            return vectors @ self._inverse
        return (vectors - (vectors @ self._directions.T) @ self._directions) / self._ridge
