"""The conceptual spaces of many learners, stacked so that NumPy plays all their games at once.

The first axis of every array is the learner. An update skips those whose concept is NONE.
"""

import numpy as np
from numpy.typing import NDArray

from colour_learner.concepts.conceptual_space import (
    FIRST_STRENGTH,
    NONE,
    STRENGTH_STEP,
    ConceptualSpace,
    Floats,
    Integers,
    empty_space,
)

Flags = NDArray[np.bool_]


class Population:
    """The prototypes and word links of every learner."""

    def __init__(self, learners: int, concepts: int, words: int, weighted: bool) -> None:
        """Make learners that know nothing, with room for that many concepts and words each."""
        empty = empty_space(concepts, words, weighted)
        self.sizes = np.zeros(learners, np.int64)
        self.exemplars: Integers = np.tile(empty.exemplars, (learners, 1))
        self.means, self.scatter, self.weights, self.links = (
            np.tile(array, (learners, 1, 1))
            for array in (empty.means, empty.scatter, empty.weights, empty.links)
        )
        self.weighted = weighted
        self.learners = np.arange(learners)

    @property
    def width(self) -> int:
        """How many concepts of each learner have to be looked at."""
        return max(1, int(self.sizes.max()))

    def space(self, learner: int) -> ConceptualSpace:
        """Return one learner's space as the robot has it, as a view of these arrays."""
        arrays = (self.means, self.scatter, self.weights, self.links)
        means, scatter, weights, links = (array[learner] for array in arrays)
        size = self.sizes[learner : learner + 1]
        return ConceptualSpace(
            size, self.exemplars[learner], means, scatter, weights, links, self.weighted
        )

    def squared_distances(self, colours: Floats) -> Floats:
        """Measure from each learner's colours to each of its concepts; infinite
        to those it lacks.
        """
        means, weights = self.means[:, : self.width], self.weights[:, : self.width]
        constant = np.einsum("lca,lca,lca->lc", weights, means, means)
        constant[np.arange(self.width) >= self.sizes[:, None]] = np.inf
        terms = np.concatenate([weights, -2 * weights * means], axis=2).transpose(0, 2, 1)
        distances = np.concatenate([colours**2, colours], axis=2) @ terms
        distances += constant[:, None]
        return distances

    def nearest_concepts(self, colours: Floats) -> Integers:
        return np.where(self.sizes[:, None] > 0, self.squared_distances(colours).argmin(2), NONE)

    def words(self) -> Integers:
        """Return the most strongly linked word of each concept."""
        return _strongest(self.links[:, : self.width])

    def concepts_of(self, words: Integers) -> Integers:
        return np.where(
            words == NONE, NONE, _strongest(self.links[self.learners, : self.width, words])
        )

    def names(self, colours: Floats) -> Integers:
        """Name each learner's colours.

        One with no concept has no words either, so it gives NONE.
        """
        return np.take_along_axis(self.words(), self.nearest_concepts(colours), axis=1)

    def add_exemplars(self, concepts: Integers, colours: Floats) -> None:
        """Move each concept towards a colour, by Welford's running mean and variance."""
        chosen = np.flatnonzero(concepts != NONE)
        at = chosen, concepts[chosen]
        self.exemplars[at] += 1
        count, offset = self.exemplars[at][:, None], colours[chosen] - self.means[at]
        self.means[at] += offset / count
        self.scatter[at] += offset * offset * (count - 1) / count
        if self.weighted:
            self.weights[at] = count / self.scatter[at]

    def link(self, concepts: Integers, words: Integers, strengthen_again: bool) -> None:
        new = (concepts != NONE) & (self.links[self.learners, concepts, words] == NONE)
        if strengthen_again:
            self.adjust_links(concepts, words, True)
        self.links[new, concepts[new], words[new]] = FIRST_STRENGTH

    def adjust_links(self, concepts: Integers, words: Integers, stronger: Flags | bool) -> None:
        """Strengthen or weaken each link by one step, where there is a link."""
        at = self.learners, concepts, words
        strength = self.links[at]
        moved = np.round((strength + np.where(stronger, STRENGTH_STEP, -STRENGTH_STEP)) * 100) / 100
        self.links[at] = np.where(
            (concepts != NONE) & (strength != NONE), moved.clip(0, 1), strength
        )


def _strongest(strengths: Floats) -> Integers:
    return np.where(strengths.max(axis=-1) == NONE, NONE, strengths.argmax(axis=-1))
