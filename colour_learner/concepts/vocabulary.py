"""The words of one attribute: what grounds them, and how they overlap."""

from collections.abc import Callable, Sequence

from colour_learner.concepts.learner import Example, Learner
from colour_learner.values import Belief, Guess, Relation, Vector

GUESSES = 5


class Vocabulary:
    def __init__(self, make_learner: Callable[[], Learner]) -> None:
        self._make_learner = make_learner
        self._learner = make_learner()

    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        self._learner = self._make_learner()
        self._learner.learn_all(examples)

    def learn(self, example: Example) -> None:
        self._learner.learn(example)

    def believe(self, features: Vector) -> Belief:
        prediction = self._learner.predict(features)
        ranked = sorted(prediction.confidences.items(), key=lambda item: -item[1])[:GUESSES]
        guesses = tuple(Guess(word, confidence) for word, confidence in ranked)
        return Belief(guesses, prediction.fits, prediction.novelty, prediction.worth)

    def confidence(self, word: str, features: Vector) -> float:
        return self._learner.predict(features).confidences.get(word, 0.0)
