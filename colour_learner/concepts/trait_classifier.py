"""A yes/no classifier for one trait, on whichever feature sets its examples apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from colour_learner.concepts.default.arrays import Floats
from colour_learner.concepts.word_model import Stored
from colour_learner.vision.features.lazy_features import LazyFeatures

_CONSPICUOUS = 1.8
"""Examples stand out at this squared distance from most other objects; a lone one at twice it."""
_SIGNIFICANCE = 0.004
"""The p-value below which the examples are too alike in a feature for it to be chance."""
_FIRST_CUE_BONUS = 0.1
"""Added to the first feature's score, since three striped things may all happen to be cubes."""
_UNLABELLED_WEIGHT = 0.3
"""The weight of an object that was never called striped, beside 1 for one said not to be."""
_PROBABLY_POSITIVE = 0.42
"""An unlabelled object probably has the trait, and is left out, if it is nearer to an example than
this share of the median distance."""
_REACH = 0.6
"""Beyond this share of that median distance, an object no longer looks like the examples."""
_SOFTENING = 0.05
"""Added to distances, as a share of the reach, so that one near zero cannot dominate."""
_INVERSE_PENALTY = 10.0
"""scikit-learn's C. It is high because a word may have only one or two examples."""


class TraitExamples(NamedTuple):
    """The ids of the views said to have a trait, said not to, and never labelled either way."""

    yes: tuple[str, ...]
    no: tuple[str, ...]
    unlabelled: tuple[str, ...]


@dataclass(frozen=True)
class _Neighbours:
    examples: Floats
    others: Floats
    reach: float
    """Beyond this from every example, a thing is taken for something not yet seen."""

    @cached_property
    def _table(self) -> tuple[Floats, Floats, Floats]:
        """All the points, their squared lengths, and the examples' centroid."""
        points = np.vstack([self.examples, self.others])
        return points, (points**2).sum(axis=1), self.examples.mean(axis=0)

    def inputs(self, points: Floats, leave_out: bool = False) -> Floats:
        """Compute the regression's inputs: a log ratio of nearest distances, then the offset.

        With `leave_out`, the points are the examples and the others, and none is its own neighbour.
        """
        count = len(self.examples)
        known, lengths, centroid = self._table
        distances = (points**2).sum(axis=1)[:, None] + lengths - 2 * points @ known.T
        if leave_out:
            np.fill_diagonal(distances, np.inf)
            if count == 1:
                distances[0, 0] = _PROBABLY_POSITIVE * self.reach / 2
        to_yes = distances[:, :count].min(axis=1)
        to_no = distances[:, count:].min(axis=1, initial=self.reach)
        softening = _SOFTENING * self.reach
        offsets = (points - centroid) / self.reach**0.5
        return np.column_stack([np.log((to_no + softening) / (to_yes + softening)), offsets])


@dataclass(frozen=True)
class TraitClassifier:
    cue: str
    """The feature that it reads."""
    neighbours: _Neighbours
    weights: Floats
    bias: float

    def odds(self, look: LazyFeatures) -> float:
        if (vector := look.get(self.cue)) is None:
            return 0.0
        score = self.neighbours.inputs(vector[None].astype(float))[0] @ self.weights + self.bias
        return math.exp(min(score, 30))

    def is_familiar(self, look: LazyFeatures) -> bool:
        """Say whether it looks like the examples, and not merely less like everything else."""
        nearest = ((self.neighbours.examples - look[self.cue]) ** 2).sum(axis=1).min()
        return bool(nearest < self.neighbours.reach)


def fit_trait(
    evidence: TraitExamples, cues: Sequence[str], stored: Stored
) -> TraitClassifier | None:
    """Fit a classifier on the best of the `cues`. None if none will do, as with "heavy"."""
    candidates = []
    for cue in cues:
        yes, no, unlabelled = (
            [vector for view_id in ids if (vector := stored(view_id, cue)) is not None]
            for ids in evidence
        )
        if yes and (no or unlabelled):
            examples, others = np.array(yes, float), np.array(no + unlabelled, float)
            if score := _separation(examples, others, first=cue == cues[0]):
                candidates.append((score, cue, examples, others, len(no)))
                if score >= 1:  # No other feature can do better.
                    break
    return _fit(*max(candidates, key=lambda c: c[0])[1:]) if candidates else None


def _separation(examples: Floats, others: Floats, first: bool) -> float:
    """Score a feature by the share of other objects that lie further off than a left-out example.

    It is 0 unless that is too good for p_value, or the examples stand out in the first feature.
    """
    # SciPy is slow to import, and a robot that has no traits never comes here.
    from scipy.special import gammaincc

    count = len(examples)
    to_others = _distances(others, examples)
    usual = float(np.median(to_others.min(axis=1)))
    conspicuous = first and usual > _CONSPICUOUS * (1 + 1 / count)
    if count == 1:
        return float(conspicuous)
    left_out = np.diag(np.full(count, np.inf))
    own = (_distances(examples, examples) + left_out).min(axis=1)
    rivals = (to_others[:, None] + left_out).min(axis=2)
    ranks = (1 + (rivals <= own).sum(axis=0)) / (1 + len(others))
    # Fisher's method. The nearest two examples vouch for each other, and so count once.
    p_value = gammaincc(count - 1, -np.log(ranks).sum())
    if (p_value < _SIGNIFICANCE and count > 2) or (conspicuous and np.median(own) < usual):
        return float(1 - ranks.mean() + _FIRST_CUE_BONUS * first)
    return 0.0


def _fit(cue: str, examples: Floats, others: Floats, denied: int) -> TraitClassifier:
    """Fit the regression. Only the first `denied` of the others are known not to have the trait."""
    from sklearn.linear_model import LogisticRegression

    to_examples = _distances(others, examples).min(axis=1)
    usual = float(np.median(to_examples))
    certain = np.arange(len(others)) < denied
    kept = certain | (to_examples >= _PROBABLY_POSITIVE * usual)
    neighbours = _Neighbours(examples, others[kept], _REACH * usual)
    inputs = neighbours.inputs(np.vstack([examples, others[kept]]), leave_out=True)
    weights = np.where(certain, 1.0, _UNLABELLED_WEIGHT)[kept]
    weights = np.concatenate([np.ones(len(examples)), weights * len(examples) / weights.sum()])
    targets = np.arange(len(inputs)) < len(examples)
    model = LogisticRegression(C=_INVERSE_PENALTY, solver="liblinear", random_state=0)
    model.fit(inputs, targets, weights)
    return TraitClassifier(cue, neighbours, model.coef_[0], float(model.intercept_[0]))


def _distances(points: Floats, others: Floats) -> Floats:
    return (points**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * points @ others.T
