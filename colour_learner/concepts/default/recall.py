"""Recognise an object that was taught before, so that a correction holds against the classifier."""

import numpy as np

from colour_learner.concepts.default.arrays import Flags, Floats, Indices

NARROWEST_RADIUS, WIDEST_RADIUS = 0.001, 0.05
"""Bounds on the distance within which two views are taken for the same object."""
CROWDING_SHARE = 0.25
"""Between those bounds, it is this share of the usual distance to the nearest other example."""
CANDIDATE_RADII = 4
"""Beyond this many radii a label has too little strength to be worth applying."""
MOST_RELIANCE, PRIOR_COUNT = 0.97, 10
"""The chance that the tutor repeats the last word for an object, and how many cases it is worth."""
UNFORESEEN = 0.05
"""A changed label that the classifier gave less chance than this is taken for a correction."""
_EM_STEPS = 20


class Recall:
    def __init__(self, to_examples: Floats, labels: Indices, expected: Floats) -> None:
        """Fit it to the leave-one-out distances, and to each label's leave-one-out probability."""
        crowding = CROWDING_SHARE * float(np.median(to_examples.min(axis=1)))
        self.radius = min(max(crowding, NARROWEST_RADIUS), WIDEST_RADIUS)
        later, earlier = np.nonzero(to_examples < self.radius)
        previous = dict(
            zip(*(rows[earlier < later].tolist() for rows in (later, earlier)), strict=True)
        )
        repeated = labels[list(previous)] == labels[list(previous.values())]
        self._reliance = _fit_reliance(repeated, expected[list(previous)] + 1e-6)

    def candidates(self, to_examples: Floats) -> list[int]:
        """List the rows that may show the same object."""
        return np.flatnonzero(to_examples < CANDIDATE_RADII * self.radius).tolist()

    def strength(self, distance: float, newest: bool) -> float:
        """Give the weight, from 0 to 1, with which a label this near overrides the classifier."""
        reliance = MOST_RELIANCE if newest else min(self._reliance, MOST_RELIANCE)
        return reliance / (1 + (distance / self.radius) ** 2)


def _fit_reliance(repeated: Flags, expected: Floats) -> float:
    """Estimate by EM how often an object's last label, not the classifier, explains its next one.

    Where tutors often disagree about one object, the last to speak is a poor guide.
    """
    reliance = MOST_RELIANCE
    for _ in range(_EM_STEPS if len(repeated) else 0):
        recalled = reliance * repeated
        shares = recalled / (recalled + (1 - reliance) * expected)
        # Neither explains a correction, so it favours neither.
        shares[~repeated & (expected < UNFORESEEN)] = reliance
        reliance = (shares.sum() + PRIOR_COUNT * MOST_RELIANCE) / (len(repeated) + PRIOR_COUNT)
    return reliance
