"""Novelty detection: tell an object that fits no word from an unusual example of a known one."""

import math

import numpy as np

from colour_learner.concepts.default.arrays import Floats
from colour_learner.concepts.default.space import (
    CENTROID_SOFTENING,
    EXAMPLE_SOFTENING,
    ExampleSpace,
    Neighbourhood,
)

PRIOR_DEVIATION, PRIOR_DEVIATION_COUNT = 0.2, 3
"""The standard deviation of known objects' remoteness, and how many examples the guess is worth."""
TAIL_FREEDOM = 5
"""Known objects' remoteness follows Student's t, whose heavy tail allows for odd examples."""
PRIOR_GAP, PRIOR_GAP_COUNT = 1.0, 2
"""How much more remote an object of another word is, and how many words the guess is worth."""
GAP_DEVIATION = 0.35
"""How much that gap varies from word to word, as a share of it."""
NEW_WORDS = 1.0
"""Added to the count of words heard only once, for the Good-Turing odds of a word not yet heard."""
PRIOR_WORD_DISTANCE = 2.2
"""The Euclidean distance between words, until two are known."""
NEW_WORD_DISTANCE = 0.8
"""The share of that distance at which a surprise is as likely as not to need a new word."""


def remoteness(scores: Floats) -> Floats:
    """Average the log distances to each word's centroid and to its examples."""
    return -(scores[0] + scores[1]) / 2


class Novelty:
    """A likelihood ratio on the remoteness of the nearest word.

    An object of a known word should be as remote as the left-out examples are, and one of a new
    word as remote as examples are from other words. Neither depends on the feature's length.
    """

    def __init__(self, space: ExampleSpace, points: Floats, left_out: Neighbourhood) -> None:
        own = np.arange(len(points)), space.labels
        remote = np.where(left_out.known, remoteness(left_out.scores), np.inf)
        weights = left_out.known[own] * space.trust
        nearest = np.where(weights > 0, remote.min(axis=1), 0)
        # A typical example lies one unit from its centroid, and so two from another example.
        prior = math.log((1 + CENTROID_SOFTENING) * (2 + EXAMPLE_SOFTENING)) / 2
        self._usual = float((weights @ nearest + prior) / (weights.sum() + 1))
        scatter = weights @ (nearest - self._usual) ** 2
        self._deviation = math.sqrt(
            (scatter + PRIOR_DEVIATION_COUNT * PRIOR_DEVIATION**2)
            / (weights.sum() + PRIOR_DEVIATION_COUNT)
        )
        gap, apart = PRIOR_GAP, PRIOR_WORD_DISTANCE
        if rivals := len(space.words) - 1:
            remote[own] = np.inf
            measured = np.average(remote.min(axis=1), weights=space.trust) - self._usual
            gap = (rivals * measured + PRIOR_GAP_COUNT * PRIOR_GAP) / (rivals + PRIOR_GAP_COUNT)
            to_rivals = np.linalg.norm(points - space.centroids[remote.argmin(axis=1)], axis=1)
            apart = float(np.median(to_rivals)) + 1e-6
        # The root keeps this short where words lie far apart, since others may lie between them.
        self._new_word_distance = NEW_WORD_DISTANCE * min(apart, math.sqrt(apart))
        self._gap = max(gap, self._deviation)
        self._gap_deviation = math.hypot(self._deviation, GAP_DEVIATION * self._gap)

    def surprise(self, remote: float, counts: Floats) -> float:
        """Give the probability that an object this remote is unlike those that were taught."""
        excess = remote - self._usual
        standard = max(excess, 0) / self._deviation
        if_known = (1 + standard**2 / TAIL_FREEDOM) ** (-(TAIL_FREEDOM + 1) / 2) / self._deviation
        shortfall = min(excess - self._gap, 0) / self._gap_deviation
        if_new = math.exp(-(shortfall**2) / 2) / self._gap_deviation
        odds = (NEW_WORDS + int(np.count_nonzero(counts == 1))) / float(counts.sum())
        return odds * if_new / (odds * if_new + if_known)

    def needs_new_word(self, distance: float) -> float:
        """Give the probability that a surprise needs a new word, from its distance to the best one.

        `distance` is Euclidean and squared. Examples from one sitting can be so alike that the same
        word in another light is a surprise, so surprise alone is not enough.
        """
        odds = (distance / self._new_word_distance**2) ** 3
        return odds / (1 + odds)
