"""The default learner: it takes in each example at once, and refits its model now and then."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from colour_learner.concepts.checkpoints import Checkpoints
from colour_learner.concepts.default.arrays import Transform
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
"""Limits on the exemplars and on their total length, which bound the time of a fit."""


class _State(NamedTuple):
    evidence: Evidence
    model: Model | None
    next_fit: int
    """The count of labels at which the next refit is due."""

    def copy(self) -> "_State":
        return _State(self.evidence.copy(), self.model and self.model.copy(), self.next_fit)


class DefaultLearner(Learner):
    """Each refit starts from scratch at a fixed count of labels, so a batch needs only its last."""

    def __init__(self, alternative: Transform | None = None) -> None:
        """Start with no words.

        `alternative` is another way to read the feature. Each refit uses it if it predicts the
        labels clearly better.
        """
        self._alternative = alternative
        self._examples: list[Example] = []
        self._evidence = Evidence()
        self._model: Model | None = None
        self._next_fit = 1
        self._checkpoints: Checkpoints[_State] = Checkpoints()

    def learn(self, example: Example) -> None:
        self.learn_all([example])

    def learn_all(self, examples: Iterable[Example]) -> None:
        examples = list(examples)
        before_fit = 0
        while self._next_fit <= self._evidence.count + len(examples):
            before_fit = self._next_fit - self._evidence.count
            self._next_fit += min(max(1, self._next_fit // GROWTH), LONGEST_WAIT)
        if before_fit:
            self._examples += examples[:before_fit]
            for example in examples[:before_fit]:
                self._evidence.add(example)
            self._fit(len(examples[0].features))
            state = _State(self._evidence, self._model, self._next_fit)
            self._checkpoints.save(self._examples, state.copy())
        for example in examples[before_fit:]:
            self._update(example)

    def retrained(self, examples: Sequence[Example]) -> Self:
        """Resume from the last refit that these examples still lead to, if it was kept."""
        known, state = self._checkpoints.latest(examples) or (0, _State(Evidence(), None, 1))
        self._evidence, self._model, self._next_fit = state.copy()
        self._examples = list(examples[:known])
        self.learn_all(examples[known:])
        return self

    def predict(self, features: Vector) -> Prediction:
        if not self._model:
            return Prediction({}, fits=False, novelty=1.0, worth=NEW_WORD_WORTH)
        return self._model.predict(features, self._evidence.taught_at, self._evidence.count)

    def resemblance(self, features: Vector, words: Collection[str]) -> Resemblance | None:
        return self._model.space.resemblance(features, words) if self._model else None

    def rivals(self, features: Vector) -> Mapping[str, Sequence[Example]]:
        return self._model.space.rivals(features) if self._model else {}

    def _fit(self, feature_length: int) -> None:
        selection = self._evidence.select(min(MOST_EXAMPLES, MOST_NUMBERS // feature_length))
        self._model = Model(selection, self._alternative) if selection.exemplars else None

    def _update(self, example: Example) -> None:
        """Put one label into the model without a refit, in place of those that it overrides."""
        before = self._evidence.about(example.view_id)
        self._examples.append(example)
        self._evidence.add(example)
        if not self._model:
            self._fit(len(example.features))
            return
        for label in before:
            self._model.space.remove(label)
        for label in self._evidence.about(example.view_id):
            self._model.space.add(label)
