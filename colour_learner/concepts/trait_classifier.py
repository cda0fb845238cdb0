"""A yes/no classifier for one trait, on whichever feature the trait's examples bear out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from colour_learner.concepts.default.arrays import Floats
from colour_learner.concepts.word_model import Stored
from colour_learner.vision.features.lazy_features import LazyFeatures

_CONSPICUOUS = 1.8
"""The squared distance from most other things at which examples stand out. One needs twice it."""
_COINCIDENCE = 0.004
"""The chance of the examples' likeness by luck, below which they bear a feature out."""
_FIRST_CUE_BONUS = 0.1
"""Added to the first feature's score, since three striped things may all happen to be cubes."""
_UNLABELLED_WEIGHT = 0.3
"""What a thing that was never called striped counts for, beside one said not to be."""
_PROBABLY_ONE_MORE, _REACH = 0.42, 0.6
"""As shares of the usual distance from the examples to other things: where an unlabelled thing
probably has the trait too, and where any thing no longer looks like the examples."""
_SOFTENING = 0.05
"""Added to distances, as a share of the reach, so that coming very close is no proof."""
_INVERSE_PENALTY = 10.0


class TraitExamples(NamedTuple):
    """View ids."""

    yes: tuple[str, ...]
    no: tuple[str, ...]
    unlabelled: tuple[str, ...]


@dataclass(frozen=True)
class _Neighbours:
    examples: Floats
    others: Floats
    reach: float
    """Beyond this from every example, a thing is taken for something not yet seen."""

    def inputs(self, points: Floats, leave_out: bool = False) -> Floats:
        """How much nearer each is to an example than to another thing, then where it lies.

        With `leave_out`, the points are the examples and the others, and none is its own neighbour.
        """
        count = len(self.examples)
        distances = _distances(points, np.vstack([self.examples, self.others]))
        if leave_out:
            np.fill_diagonal(distances, np.inf)
            if count == 1:
                distances[0, 0] = _PROBABLY_ONE_MORE * self.reach / 2
        to_yes = distances[:, :count].min(axis=1)
        to_no = distances[:, count:].min(axis=1, initial=self.reach)
        softening = _SOFTENING * self.reach
        offsets = (points - self.examples.mean(axis=0)) / self.reach**0.5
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
        """Whether it looks like the examples, and not merely less like everything else."""
        nearest = ((self.neighbours.examples - look[self.cue]) ** 2).sum(axis=1).min()
        return bool(nearest < self.neighbours.reach)


def fit_trait(
    evidence: TraitExamples, cues: Sequence[str], stored: Stored
) -> TraitClassifier | None:
    """None if no feature sets the examples apart, as with "heavy"."""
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
    """The share of other things that lie further from the examples than a left-out one does.

    It is 0 unless that is too good for luck, or the examples stand out in the first feature.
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
    luck = gammaincc(count - 1, -np.log(ranks).sum())
    if (luck < _COINCIDENCE and count > 2) or (conspicuous and np.median(own) < usual):
        return float(1 - ranks.mean() + _FIRST_CUE_BONUS * first)
    return 0.0


def _fit(cue: str, examples: Floats, others: Floats, denied: int) -> TraitClassifier:
    """The first `denied` of the others were said not to have it. The rest may have it unsaid."""
    from sklearn.linear_model import LogisticRegression

    to_examples = _distances(others, examples).min(axis=1)
    usual = float(np.median(to_examples))
    certain = np.arange(len(others)) < denied
    kept = certain | (to_examples >= _PROBABLY_ONE_MORE * usual)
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
