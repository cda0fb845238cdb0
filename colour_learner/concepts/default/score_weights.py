"""Weigh the scores, and find which labels to doubt, from the leave-one-out scores."""

from typing import NamedTuple

import numpy as np

from colour_learner.concepts.default.arrays import Flags, Floats, Indices, softmax

PRIOR_WEIGHTS = (10.0, 0.0, 0.5, 0.0)
PRIOR_DEVIATIONS = (5.0, 1.8, 0.5, 1.0)
"""A Gaussian prior on the weights of the centroid, example, count and `Boundaries` scores.

That of near examples starts at zero. They are often other views of the one that was left out, so
they predict it better than they would a new object.
"""
PRIOR_SLIPS = 0.03
PRIOR_SLIPS_COUNT = 30
"""The share of labels that are wrong, and how many labels that guess is worth."""
LEAST_TRUST = 0.05
"""No label is ignored altogether, since zero trust marks a denial."""

_MOST_STEPS = 15
_LONGEST_STEP = 5.0
_SETTLED = 0.1
"""Newton's method stops once no weight moves by more than this."""


class ScoreWeights(NamedTuple):
    weights: Floats
    trust: Floats
    """For each example, the probability that its label is right."""
    expected: Floats
    """For each example, the probability that the others gave to its label."""


def fit_score_weights(scores: Floats, known: Flags, labels: Indices) -> ScoreWeights:
    """Fit a multinomial logistic regression by Newton's method, allowing for wrong labels.

    `scores` goes by kind of score, example and word.
    """
    prior = np.array(PRIOR_WEIGHTS[: len(scores)])
    precision = np.array(PRIOR_DEVIATIONS[: len(scores)]) ** -2
    result = ScoreWeights(prior.copy(), np.ones(len(labels)), np.ones(len(labels)))
    # The only example of a word cannot be judged by the others.
    judged = known[np.arange(len(labels)), labels]
    rivals = known.shape[1] - 1
    if not rivals or not judged.any():
        return result

    weights = result.weights
    scores = scores[:, judged]
    own = np.arange(judged.sum()), labels[judged]
    flat, own_scores = scores.reshape(len(scores), -1), scores[:, own[0], own[1]]
    slips = PRIOR_SLIPS
    for _ in range(_MOST_STEPS):
        chances = softmax((weights @ flat).reshape(scores.shape[1:]))
        right = (1 - slips) * chances[own]
        trust = right / (right + slips * (1 - chances[own]) / rivals)
        slips = ((1 - trust).sum() + PRIOR_SLIPS * PRIOR_SLIPS_COUNT) / (
            len(trust) + PRIOR_SLIPS_COUNT
        )
        means = np.einsum("cew,ew->ce", scores, chances)
        gradient = (own_scores - means) @ trust - precision * (weights - prior)
        curvature = (flat * (chances * trust[:, None]).ravel()) @ flat.T - (means * trust) @ means.T
        step = np.linalg.solve(curvature + np.diag(precision), gradient)
        length = np.abs(step).max()
        weights += step / max(1, length / _LONGEST_STEP)
        if length < _SETTLED:
            break
    # However muddled the labels, being close to a word never counts against it.
    weights[:2] = np.maximum(weights[:2], 0)
    result.trust[judged] = np.maximum(trust, LEAST_TRUST)
    result.expected[judged] = chances[own]
    return result
