"""The default learner."""

import numpy as np

from colour_learner.concepts.learner import Example, Learner, Prediction
from colour_learner.values import Vector


class DefaultLearner(Learner):
    def __init__(self) -> None:
        self._examples: dict[str, Example] = {}

    def learn(self, example: Example) -> None:
        earlier = self._examples.get(example.view_id)
        if example.applies:
            self._examples[example.view_id] = example
        elif earlier and earlier.word == example.word:
            del self._examples[example.view_id]

    def predict(self, features: Vector) -> Prediction:
        examples = list(self._examples.values())
        if not examples:
            return Prediction({}, fits=False, novelty=1.0, worth=50.0)
        distances = ((np.stack([e.features for e in examples]) - features) ** 2).sum(axis=1)
        scores: dict[str, float] = {}
        for example, distance in zip(examples, distances.tolist(), strict=True):
            scores[example.word] = max(scores.get(example.word, 0), (1 + distance) ** -8)
        total = sum(scores.values()) + 2**-8
        confidences = {word: score / total for word, score in scores.items()}
        novelty = 2**-8 / total
        return Prediction(confidences, novelty < 0.7, novelty, 20 * (1 - max(confidences.values())))
