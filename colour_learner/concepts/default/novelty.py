"""Tell a thing that fits no word from an unusual example of a known one."""

import math

import numpy as np

from colour_learner.concepts.default.arrays import Floats
from colour_learner.concepts.default.space import EXAMPLE_SOFTENING, MIDDLE_SOFTENING, ExampleSpace

PRIOR_DEVIATION = 0.2
PRIOR_DEVIATION_COUNT = 3
TAIL_FREEDOM = 5
"""Remoteness within a word follows Student's t, with this many degrees of freedom."""
PRIOR_GAP = 1.0
PRIOR_GAP_COUNT = 2
GAP_DEVIATION = 0.35
NEW_WORDS = 1.0
"""With the words heard only once, this gives the Good-Turing odds of a word not yet heard."""
PRIOR_APART = 2.2
"""The plain distance between words, until two are known."""
FAR = 0.8
"""As a share of that distance, where a surprise is as likely as not to need a new word."""


def remoteness(clues: Floats) -> Floats:
    """The log distance to each word, half by its middle and half by its examples."""
    return -(clues[0] + clues[1]) / 2


class Novelty:
    """Known things lie as far off as the examples do. New ones lie as far as words from each other.

    Both are measured on one scale, the remoteness of the nearest word, so the length of the feature
    does not matter.
    """

    def __init__(self, space: ExampleSpace, points: Floats) -> None:
        survey = space.left_out
        own = np.arange(len(points)), space.labels
        remote = np.where(survey.known, remoteness(survey.clues), np.inf)
        weights = survey.known[own] * space.trust
        nearest = np.where(weights > 0, remote.min(axis=1), 0)
        prior = math.log((1 + MIDDLE_SOFTENING) * (2 + EXAMPLE_SOFTENING)) / 2
        self._usual = float((weights @ nearest + prior) / (weights.sum() + 1))
        scatter = weights @ (nearest - self._usual) ** 2
        self._deviation = math.sqrt(
            (scatter + PRIOR_DEVIATION_COUNT * PRIOR_DEVIATION**2)
            / (weights.sum() + PRIOR_DEVIATION_COUNT)
        )
        gap, apart = PRIOR_GAP, PRIOR_APART
        if rivals := len(space.words) - 1:
            remote[own] = np.inf
            measured = np.average(remote.min(axis=1), weights=space.trust) - self._usual
            gap = (rivals * measured + PRIOR_GAP_COUNT * PRIOR_GAP) / (rivals + PRIOR_GAP_COUNT)
            to_rivals = np.linalg.norm(points - space.middles[remote.argmin(axis=1)], axis=1)
            apart = float(np.median(to_rivals)) + 1e-6
        # Words that lie far apart leave room for others between them.
        self._far = FAR * min(apart, math.sqrt(apart))
        self._gap = max(gap, self._deviation)
        self._gap_deviation = math.hypot(self._deviation, GAP_DEVIATION * self._gap)

    def surprise(self, remote: float, counts: Floats) -> float:
        """The chance that a thing this remote is not like the things that were taught."""
        excess = remote - self._usual
        standard = max(excess, 0) / self._deviation
        if_known = (1 + standard**2 / TAIL_FREEDOM) ** (-(TAIL_FREEDOM + 1) / 2) / self._deviation
        shortfall = min(excess - self._gap, 0) / self._gap_deviation
        if_new = math.exp(-(shortfall**2) / 2) / self._gap_deviation
        odds = (NEW_WORDS + int(np.count_nonzero(counts == 1))) / float(counts.sum())
        return odds * if_new / (odds * if_new + if_known)

    def needs_new_word(self, distance: float) -> float:
        """The chance that a surprise, at this plain squared distance from a word, is not that word.

        Examples from one sitting can be so alike that another light or object is a surprise.
        """
        far = (distance / self._far**2) ** 3
        return far / (1 + far)
