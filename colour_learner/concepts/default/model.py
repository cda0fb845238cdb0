"""One fit to the evidence, and the answers that it gives."""

from collections.abc import Mapping

import numpy as np

from colour_learner.concepts.default import boundaries
from colour_learner.concepts.default.arrays import Flags, Floats, softmax
from colour_learner.concepts.default.evidence import ExampleSelection
from colour_learner.concepts.default.novelty import Novelty, remoteness
from colour_learner.concepts.default.question_value import curiosity, question_worth
from colour_learner.concepts.default.recall import Recall
from colour_learner.concepts.default.score_weights import weigh
from colour_learner.concepts.default.space import ExampleSpace, Neighbourhood
from colour_learner.concepts.learner import Prediction

MOST_NOVELTY = 0.6
"""Beyond this, a thing fits no word."""
MOST_RECALLED = 5


class Model:
    def __init__(self, selection: ExampleSelection) -> None:
        examples, rest, denials = selection
        points = np.array([example.features for example in examples], np.float64)
        space = ExampleSpace(examples, rest, np.ones(len(examples)))
        weighing = weigh(space.left_out.clues, space.left_out.known, space.labels)
        if weighing.trust.min() < 0.5:
            space = ExampleSpace(examples, rest, weighing.trust)
            weighing = weigh(space.left_out.clues, space.left_out.known, space.labels)
        to_examples, clues, known = space.left_out
        self._boundaries = None
        if boundaries.can_help(len(points), points.shape[1], len(space.words)):
            self._boundaries = boundaries.Boundaries(points, space.labels, len(space.words))
            weighing = weigh(np.array([*clues, self._boundaries.left_out]), known, space.labels)
        self._weights = weighing.weights
        self._novelty = Novelty(space, points)
        self._recall = Recall(to_examples, space.labels, weighing.expected)
        del space.left_out  # It holds a distance for every pair of examples.
        self.space = space
        for denial in denials:
            space.add(denial)

    def predict(self, point: Floats, taught_at: Mapping[str, int], now: int) -> Prediction:
        space = self.space
        survey = space.survey(point)
        scores = self._weights[:3] @ survey.clues
        if self._boundaries:
            sharper = self._boundaries.scores(point)
            scores[: len(sharper)] += self._weights[3] * sharper
        remote = remoteness(survey.clues)

        def among(allowed: Flags) -> Floats:
            """The chance of each word, then the novelty, the surprise and the curiosity."""
            outcome = np.zeros(len(allowed) + 3)
            if not allowed.any():
                outcome[-3:-1] = 1
                return outcome
            chances = softmax(np.where(allowed, scores, -np.inf))
            best = chances.argmax()
            offset = point - space.middles[best]
            distance = float(offset @ offset)
            surprise = self._novelty.surprise(float(remote[allowed].min()), space.counts)
            novelty = surprise * self._novelty.needs_new_word(distance)
            outcome[:-3] = chances * (1 - novelty)
            outcome[-3:] = novelty, surprise, curiosity(distance, float(space.counts[best]))
            return outcome

        outcome, allowed = among(survey.known), survey.known.copy()
        for word, doubt in self._doubts(survey):
            allowed[word] = False
            outcome += doubt * (among(allowed) - outcome)

        rows = self._recall.candidates(survey.to_examples)
        rows.sort(key=lambda row: taught_at[space.examples[row].view_id])
        allowed = survey.known.copy()
        for row in rows[-MOST_RECALLED:]:
            example, word = space.examples[row], space.labels[row]
            allowed[word] = example.applies
            recalled = np.arange(len(outcome)) == word if example.applies else among(allowed)
            newest = taught_at[example.view_id] == now
            outcome += self._recall.strength(survey.to_examples[row], newest) * (recalled - outcome)
        return self._prediction(outcome, survey.known)

    def _doubts(self, survey: Neighbourhood) -> list[tuple[int, float]]:
        """Words with a "no" nearer than any "yes", and how surely that rules each out."""
        space = self.space
        if space.trust.all():
            return []
        nearest = np.full((2, len(space.words)), np.inf)
        np.minimum.at(nearest, (np.sign(space.trust).astype(int), space.labels), survey.to_examples)
        to_no, to_yes = nearest + self._recall.radius
        doubted = np.flatnonzero((to_no < to_yes) & survey.known).tolist()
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
