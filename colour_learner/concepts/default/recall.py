"""Know a thing that was taught before, so that a correction holds whatever the words suggest."""

import numpy as np

from colour_learner.concepts.default.arrays import Floats, Indices

WIDEST_RADIUS = 0.05
NARROWEST_RADIUS = 0.001
MOST_RELIANCE = 0.97
PRIOR_COUNT = 10


class Recall:
    def __init__(self, to_examples: Floats, labels: Indices, expected: Floats) -> None:
        """From each example's distances to the others, and the chance they gave to its label."""
        # Among crowded examples, a near neighbour is not the same thing again.
        crowding = float(np.median(to_examples.min(axis=1))) / 4
        self.radius = min(max(crowding, NARROWEST_RADIUS), WIDEST_RADIUS)
        # Where tutors often disagree about one thing, the last to speak is a poor guide.
        later, earlier = np.nonzero(to_examples < self.radius)
        twins = dict(
            zip(*(rows[earlier < later].tolist() for rows in (later, earlier)), strict=True)
        )
        repeated = labels[list(twins)] == labels[list(twins.values())]
        expected = expected[list(twins)] + 1e-6
        self.reliance = MOST_RELIANCE
        for _ in range(20 if twins else 0):
            recalled = self.reliance * repeated
            shares = recalled / (recalled + (1 - self.reliance) * expected)
            # A label that neither would have foreseen, such as a correction, favours neither.
            shares[~repeated & (expected < 0.05)] = self.reliance
            self.reliance = (shares.sum() + PRIOR_COUNT * MOST_RELIANCE) / (
                len(twins) + PRIOR_COUNT
            )

    def candidates(self, to_examples: Floats) -> list[int]:
        return np.flatnonzero(to_examples < 4 * self.radius).tolist()

    def strength(self, distance: float, newest: bool) -> float:
        """How far a label at this distance settles the matter."""
        reliance = MOST_RELIANCE if newest else min(self.reliance, MOST_RELIANCE)
        return reliance / (1 + (distance / self.radius) ** 2)
