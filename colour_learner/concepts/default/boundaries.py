"""Kernel logistic regression, which keeps sharpening the borders between words as examples come."""

import numpy as np

from colour_learner.concepts.default.arrays import Floats, Indices

CENTRES = 100
AMPLITUDE = 10.0
"""The prior's standard deviation for a word's score."""
FOLDS = 4
FOLDS_OF_FEW = 12
FEW = 60
"""With fewer examples than this, leaving out a large share would judge the fit too harshly."""
ITERATIONS = 40
SLIPS = 0.02
MOST_WORDS = 50


def can_help(examples: int, size: int, words: int) -> bool:
    """It overfits without examples to spare, and is slow with many words."""
    return 1 < words <= MOST_WORDS and examples >= max(20, 6 * size, words**2 / 6)


class Boundaries:
    """The mean of several fits, each of which leaves some examples out so that it can be judged."""

    def __init__(self, points: Floats, labels: Indices, words: int) -> None:
        self._centres = points[np.unique(np.linspace(0, len(points) - 1, CENTRES).astype(int))]
        self._lengths = (self._centres**2).sum(axis=1)
        self._sharpness = 1 / (2 * points.var(axis=0).sum() + 1e-6)
        # Nyström's basis, in which the kernel's prior is a plain penalty on the coefficients.
        values, vectors = np.linalg.eigh(self._kernel(self._centres))
        useful = values > 1e-6 * values[-1]
        basis = AMPLITUDE * vectors[:, useful] / np.sqrt(values[useful])
        inputs = self._kernel(points) @ basis
        folds = np.arange(len(points)) % (FOLDS_OF_FEW if len(points) < FEW else FOLDS)
        coefficients = _fit(inputs, labels, words, folds)
        self.left_out: Floats = (coefficients @ inputs.T)[folds, :, np.arange(len(points))]
        """Each example's scores from the fit that did not see it."""
        self._coefficients = basis @ coefficients.mean(axis=0).T

    def scores(self, point: Floats) -> Floats:
        return self._kernel(point) @ self._coefficients

    def _kernel(self, points: Floats) -> Floats:
        lengths = (points * points).sum(axis=-1, keepdims=True)
        return np.exp(self._sharpness * (2 * (points @ self._centres.T) - self._lengths - lengths))


def _fit(inputs: Floats, labels: Indices, words: int, folds: Indices) -> Floats:
    """Coefficients by fold, word and input. All the folds share each matrix product."""
    # SciPy is slow to import, and most short lessons never come here.
    from scipy.optimize import minimize

    count, size = inputs.shape
    fits = folds.max() + 1
    # Scaling each input by its likely curvature makes a few dozen iterations enough.
    scale = 1 / np.sqrt(1 + 0.02 * (inputs**2).sum(axis=0))
    scaled = (inputs * scale).astype(np.float32)
    seen = (folds != np.arange(fits)[:, None]).astype(np.float32)
    targets = (labels == np.arange(words)[:, None]).astype(np.float32)

    def loss(flat: Floats) -> tuple[float, Floats]:
        coefficients = flat.reshape(-1, size)
        scores = (coefficients.astype(np.float32) @ scaled.T).reshape(fits, words, count)
        # The floor keeps subnormal numbers, which are slow, out of the products.
        chances = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
        chances /= chances.sum(axis=1, keepdims=True)
        own = chances[:, labels, np.arange(count)]
        likelihood = own + SLIPS / words
        errors = (chances - targets) * (seen * own / likelihood)[:, None]
        penalty = coefficients * scale**2
        value = np.vdot(penalty, coefficients) / 2 - (seen * np.log(likelihood)).sum(dtype=float)
        return value, (errors.reshape(-1, count) @ scaled + penalty).ravel()

    start = np.zeros(fits * words * size)
    options = {"maxiter": ITERATIONS, "maxcor": 5}
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    return best.reshape(fits, words, size) * scale
