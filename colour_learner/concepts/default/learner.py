"""Refit now and then, and take in each example at once in between."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from colour_learner.concepts.default.evidence import Evidence
from colour_learner.concepts.default.model import Model
from colour_learner.concepts.default.question_value import NEW_WORD_WORTH
from colour_learner.concepts.learner import Example, Learner, Prediction
from colour_learner.concepts.resemblance import Resemblance
from colour_learner.values import Vector

GROWTH = 8
LONGEST_WAIT = 100
"""A refit comes once the labels have grown by one part in GROWTH, or by this many."""
MOST_EXAMPLES = 2000
MOST_NUMBERS = 700_000
"""Limits on the examples kept at hand, which bound the time that anything takes."""


class DefaultLearner(Learner):
    """A fit starts afresh and falls due by the count of labels, so a batch needs only its last."""

    def __init__(self) -> None:
        self._evidence = Evidence()
        self._model: Model | None = None
        self._next_fit = 1

    def learn(self, example: Example) -> None:
        self.learn_all([example])

    def learn_all(self, examples: Iterable[Example]) -> None:
        examples = list(examples)
        before_fit = 0
        while self._next_fit <= self._evidence.count + len(examples):
            before_fit = self._next_fit - self._evidence.count
            self._next_fit += min(max(1, self._next_fit // GROWTH), LONGEST_WAIT)
        if before_fit:
            for example in examples[:before_fit]:
                self._evidence.add(example)
            self._fit(len(examples[0].features))
        for example in examples[before_fit:]:
            self._take_in(example)

    def predict(self, features: Vector) -> Prediction:
        if not self._model:
            return Prediction({}, fits=False, novelty=1.0, worth=NEW_WORD_WORTH)
        point = features.astype(np.float64)
        return self._model.predict(point, self._evidence.taught_at, self._evidence.count)

    def resemblance(self, features: Vector, words: Collection[str]) -> Resemblance | None:
        return self._model.space.resemblance(features, words) if self._model else None

    def rivals(self, features: Vector) -> Mapping[str, Sequence[Example]]:
        return self._model.space.rivals(features) if self._model else {}

    def _fit(self, size: int) -> None:
        selection = self._evidence.select(min(MOST_EXAMPLES, MOST_NUMBERS // size))
        self._model = Model(selection) if selection.at_hand else None

    def _take_in(self, example: Example) -> None:
        before = self._evidence.about(example.view_id)
        self._evidence.add(example)
        if not self._model:
            self._fit(len(example.features))
            return
        for label in before:
            self._model.space.remove(label)
        for label in self._evidence.about(example.view_id):
            self._model.space.add(label)
