"""Choose, from masks that overlap, the best set that does not."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.samples import Mask

MOST_OVERLAP = 0.25
"""The share of the smaller of two objects' masks that the other may cover."""


def shared_areas(masks: Sequence[Mask]) -> NDArray[np.float32]:
    """The area that each pair has in common. The diagonal holds each one's own."""
    cells = np.array([mask.ravel() for mask in masks], np.float32)
    return cells @ cells.T


def best_packing(masks: Sequence[Mask], worths: Sequence[float]) -> list[int]:
    """Return the indices of the masks of the greatest total worth, by integer programming."""
    from scipy.optimize import Bounds, LinearConstraint, milp

    if len(masks) < 2:
        return list(range(len(masks)))
    shared = shared_areas(masks)
    smaller = np.minimum.outer(shared.diagonal(), shared.diagonal())
    clashes = np.argwhere(np.triu(shared > MOST_OVERLAP * smaller, 1))
    if not len(clashes):
        return list(range(len(masks)))
    pairs = np.zeros((len(clashes), len(masks)))
    np.put_along_axis(pairs, clashes, 1, axis=1)
    taken = milp(
        -np.array(worths) / max(worths),
        integrality=np.ones(len(masks)),
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(pairs, ub=1),
    ).x
    return np.flatnonzero(taken > 0.5).tolist()
