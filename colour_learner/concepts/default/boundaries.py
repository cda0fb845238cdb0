"""Kernel logistic regression, which refines the boundaries between words as examples gather."""

import numpy as np

from colour_learner.concepts.default.arrays import Floats, Indices

CENTRES = 100
"""How many examples serve as the kernel's basis. It bounds the time of a fit."""
AMPLITUDE = 10.0
"""The prior's standard deviation for a word's score."""
FOLDS, FOLDS_OF_FEW, FEW = 4, 12, 60
"""Folds of cross-validation. With few examples, large folds would judge the fit too harshly."""
ITERATIONS = 40
SLIPS = 0.02
"""The assumed share of wrong labels, which limits how far one can bend a boundary."""
MOST_WORDS = 50
"""With more words than this a fit is too slow."""
FEWEST_EXAMPLES, EXAMPLES_A_DIMENSION, WORD_PAIRS_AN_EXAMPLE = 20, 6, 6
"""With fewer examples than these ask for, it overfits."""
_TYPICAL_CURVATURE = 0.02
"""Roughly p(1 - p) for a fitted example. It only preconditions the search."""


def can_help(examples: int, size: int, words: int) -> bool:
    """Say whether there are enough examples, and few enough words, for a fit to be of use."""
    needed = max(FEWEST_EXAMPLES, EXAMPLES_A_DIMENSION * size, words**2 / WORD_PAIRS_AN_EXAMPLE)
    return 1 < words <= MOST_WORDS and examples >= needed


class Boundaries:
    """The mean of the cross-validation fits, with an RBF kernel."""

    def __init__(self, points: Floats, labels: Indices, words: int) -> None:
        self._centres = points[np.unique(np.linspace(0, len(points) - 1, CENTRES).astype(int))]
        self._lengths = (self._centres**2).sum(axis=1)
        self._gamma = 1 / (2 * points.var(axis=0).sum() + 1e-6)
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
        return np.exp(self._gamma * (2 * (points @ self._centres.T) - self._lengths - lengths))


def _fit(inputs: Floats, labels: Indices, words: int, folds: Indices) -> Floats:
    """Fit the coefficients, by fold, word and input. All the folds share each matrix product."""
    # SciPy is slow to import, and most short lessons never come here.
    from scipy.optimize import minimize

    count, size = inputs.shape
    fits = folds.max() + 1
    # Scaling each input by its likely curvature makes a few dozen iterations enough.
    scale = 1 / np.sqrt(1 + _TYPICAL_CURVATURE * (inputs**2).sum(axis=0))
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
