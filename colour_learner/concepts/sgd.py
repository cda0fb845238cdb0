"""The 2017 paper's learner: a logistic classifier for each word, trained by SGD."""

import numpy as np

from colour_learner.concepts.learner import Example, Learner, Prediction
from colour_learner.values import Vector

LEARNING_RATE = 2.0
L2_PENALTY = 1e-4


class SgdLearner(Learner):
    """Each step is that of scikit-learn's `SGDClassifier(loss="log_loss")`, for all words at once.

    A "yes" is a positive example of its word and a negative one of every other word.
    """

    def __init__(self, learning_rate: float = LEARNING_RATE) -> None:
        self._rate = learning_rate
        self._rows: dict[str, int] = {}
        self._weights = np.zeros((0, 0))
        self._biases = np.zeros(0)

    def learn(self, example: Example) -> None:
        features = example.features.astype(np.float64)
        if example.word not in self._rows:
            if not example.applies:
                return
            self._rows[example.word] = len(self._rows)
            known = self._weights.reshape(-1, len(features))
            self._weights = np.vstack([known, np.zeros(len(features))])
            self._biases = np.append(self._biases, 0.0)
        row = self._rows[example.word]
        errors = -self._probabilities(example.features)
        errors[row] += example.applies
        rows = slice(None) if example.applies else slice(row, row + 1)
        steps = self._rate * errors[rows]
        self._weights[rows] *= 1 - self._rate * L2_PENALTY
        self._weights[rows] += steps[:, None] * features
        self._biases[rows] += steps

    def predict(self, features: Vector) -> Prediction:
        if not self._rows:
            return Prediction({}, fits=False, novelty=1.0, worth=10.0)
        confidences = self._probabilities(features).tolist()
        doubt = 1 - max(confidences)
        return Prediction(
            dict(zip(self._rows, confidences, strict=True)), True, doubt, 10.0 * doubt
        )

    def _probabilities(self, features: Vector) -> np.ndarray:
        return 0.5 + 0.5 * np.tanh((self._weights @ features + self._biases) / 2)
