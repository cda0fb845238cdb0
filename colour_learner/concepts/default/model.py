"""One fit of the default learner, and its predictions."""

from collections.abc import Mapping
from copy import copy
from typing import Self

import numpy as np

from colour_learner.concepts.default import boundaries
from colour_learner.concepts.default.arrays import Flags, Floats, Transform, softmax
from colour_learner.concepts.default.evidence import ExampleSelection
from colour_learner.concepts.default.novelty import Novelty, remoteness
from colour_learner.concepts.default.question_value import curiosity, question_worth
from colour_learner.concepts.default.recall import Recall
from colour_learner.concepts.default.score_weights import ScoreWeights, fit_score_weights
from colour_learner.concepts.default.space import DOUBTED, ExampleSpace, Neighbourhood
from colour_learner.concepts.learner import Prediction
from colour_learner.values import Vector

MOST_NOVELTY = 0.6
"""An object that is likelier than this to need an untaught word is given no word."""
MOST_RECALLED = 5
"""How many of the newest labels on the same object count. Each overrides most of the last."""
CLEAR_GAIN = 2.0
"""The gain in the labels' leave-one-out log likelihood at which the alternative reading is used."""
UNEXPLAINED = 0.02
"""Added to each label's probability in that sum, so that one slip cannot decide it."""


class Model:
    """Scores the words, then lets nearby denials and labels on the same object override that."""

    def __init__(self, selection: ExampleSelection, alternative: Transform | None) -> None:
        examples, _, denials = selection
        transform, trust = None, np.ones(len(examples))
        space, left_out, fit = _fit_space(selection, trust, None)
        if alternative:
            other = _fit_space(selection, trust, alternative)
            if _log_likelihood(other[2]) > _log_likelihood(fit) + CLEAR_GAIN:
                transform, (space, left_out, fit) = alternative, other
        if fit.trust.min() < DOUBTED:
            # Probable slips would distort the metric, so fit again with less weight on them.
            space, left_out, fit = _fit_space(selection, fit.trust, transform)
        points = space.points_of(examples)
        self._boundaries = None
        if boundaries.can_help(len(points), points.shape[1], len(space.words)):
            self._boundaries = boundaries.Boundaries(points, space.labels, len(space.words))
            scores = np.array([*left_out.scores, self._boundaries.left_out])
            fit = fit_score_weights(scores, left_out.known, space.labels)
        self._weights = fit.weights
        self._novelty = Novelty(space, points, left_out)
        self._recall = Recall(left_out.to_examples, space.labels, fit.expected)
        self.space = space
        """The only part that changes between fits."""
        for denial in denials:
            space.add(denial)

    def copy(self) -> Self:
        other = copy(self)
        other.space = self.space.copy()
        return other

    def predict(self, features: Vector, taught_at: Mapping[str, int], now: int) -> Prediction:
        """Predict an object's word. `taught_at` and `now` are as `Evidence` counts them."""
        space = self.space
        point = space.point(features)
        near = space.neighbourhood(point)
        scores = self._weights[:3] @ near.scores
        if self._boundaries:
            kernel_scores = self._boundaries.scores(point)
            scores[: len(kernel_scores)] += self._weights[3] * kernel_scores
        remote = remoteness(near.scores)

        def outcome_among(allowed: Flags) -> Floats:
            """Return each word's probability, then the novelty, the surprise and the curiosity.

            They share one array so that two outcomes can be mixed.
            """
            outcome = np.zeros(len(allowed) + 3)
            if not allowed.any():
                outcome[-3:-1] = 1
                return outcome
            chances = softmax(np.where(allowed, scores, -np.inf))
            best = chances.argmax()
            offset = point - space.centroids[best]
            distance = float(offset @ offset)
            surprise = self._novelty.surprise(float(remote[allowed].min()), space.counts)
            novelty = surprise * self._novelty.needs_new_word(distance)
            outcome[:-3] = chances * (1 - novelty)
            outcome[-3:] = novelty, surprise, curiosity(distance, float(space.counts[best]))
            return outcome

        outcome, allowed = outcome_among(near.known), near.known.copy()
        for word, doubt in self._denied_words(near):
            allowed[word] = False
            outcome += doubt * (outcome_among(allowed) - outcome)

        rows = self._recall.candidates(near.to_examples)
        rows.sort(key=lambda row: taught_at[space.examples[row].view_id])
        allowed = near.known.copy()
        for row in rows[-MOST_RECALLED:]:
            example, word = space.examples[row], space.labels[row]
            allowed[word] = example.applies
            told = np.arange(len(outcome)) == word if example.applies else outcome_among(allowed)
            newest = taught_at[example.view_id] == now
            outcome += self._recall.strength(near.to_examples[row], newest) * (told - outcome)
        return self._prediction(outcome, near.known)

    def _denied_words(self, near: Neighbourhood) -> list[tuple[int, float]]:
        """List the words with a "no" nearer than any "yes", and how surely that rules each out."""
        space = self.space
        if space.trust.all():
            return []
        nearest = np.full((2, len(space.words)), np.inf)
        np.minimum.at(nearest, (np.sign(space.trust).astype(int), space.labels), near.to_examples)
        to_no, to_yes = nearest + self._recall.radius
        doubted = np.flatnonzero((to_no < to_yes) & near.known).tolist()
        doubts = [(word, 1 - float(to_no[word] / to_yes[word]) ** 2) for word in doubted]
        return sorted(doubts, key=lambda doubt: -doubt[1])

    def _prediction(self, outcome: Floats, known: Flags) -> Prediction:
        *chances, novelty, surprise, curious = outcome.tolist()
        best = max(chances)
        examples = float(self.space.counts[chances.index(best)])
        worth = question_worth(surprise, max(0.0, 1 - novelty - best), examples) + curious
        words = zip(self.space.words, chances, known.tolist(), strict=True)
        confidences = {word: chance for word, chance, taught in words if taught}
        return Prediction(confidences, bool(confidences) and novelty < MOST_NOVELTY, novelty, worth)


def _fit_space(
    selection: ExampleSelection, trust: Floats, transform: Transform | None
) -> tuple[ExampleSpace, Neighbourhood, ScoreWeights]:
    space, left_out = ExampleSpace.fit(selection.exemplars, selection.rest, trust, transform)
    return space, left_out, fit_score_weights(left_out.scores, left_out.known, space.labels)


def _log_likelihood(fit: ScoreWeights) -> float:
    return float(np.log(fit.expected + UNEXPLAINED).sum())
