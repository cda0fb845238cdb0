"""The 2017 paper's learner: a logistic classifier for each word, trained by SGD."""

import math

import numpy as np
from numpy.typing import NDArray

from colour_learner.concepts.learner import Example, Learner, Prediction
from colour_learner.values import Vector

LEARNING_RATE = 2.0
"""The most accurate on the benchmark lessons, as is having no intercept."""
L2_PENALTY = 1e-4
"""The default of `SGDClassifier`."""
MISTAKE_WORTH = 15.0
"""Under the default policy, this makes a question worth asking below a confidence of 0.95."""


class SgdLearner(Learner):
    """Each step is that of scikit-learn's `SGDClassifier(loss="log_loss")`, for all words at once.

    A "yes" is a positive example of its word and a negative one of every other word. As in the
    paper, the most confident classifier names the thing, however unsure it is.
    """

    def __init__(self) -> None:
        self._rows: dict[str, int] = {}
        self._weights = np.zeros((0, 0))

    def learn(self, example: Example) -> None:
        features = example.features.astype(np.float64)
        if example.word not in self._rows:
            if not example.applies:
                return
            self._rows[example.word] = len(self._rows)
            known = self._weights.reshape(-1, len(features))
            self._weights = np.vstack([known, np.zeros_like(features)])
        row = self._rows[example.word]
        errors = -self._confidences(example.features)
        errors[row] += example.applies
        rows = slice(None) if example.applies else slice(row, row + 1)
        self._weights[rows] *= 1 - LEARNING_RATE * L2_PENALTY
        self._weights[rows] += LEARNING_RATE * errors[rows, None] * features

    def predict(self, features: Vector) -> Prediction:
        if not self._rows:
            return Prediction({}, fits=False, novelty=1.0, worth=MISTAKE_WORTH)
        confidences = self._confidences(features).tolist()
        return Prediction(
            dict(zip(self._rows, confidences, strict=True)),
            fits=True,
            novelty=math.prod([1 - confidence for confidence in confidences]),
            worth=MISTAKE_WORTH * (1 - max(confidences)),
        )

    def _confidences(self, features: Vector) -> NDArray[np.float64]:
        # The logistic function, in a form that cannot overflow.
        return 0.5 + 0.5 * np.tanh(self._weights @ features / 2)
