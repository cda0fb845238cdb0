"""Examples and the middles of their words, under a metric that is fitted to them.

Distances are squared. Their unit is the usual distance from a thing to the middle of its word.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from colour_learner.concepts.default.arrays import Flags, Floats, Indices
from colour_learner.concepts.default.metric import Metric
from colour_learner.concepts.learner import Example
from colour_learner.concepts.resemblance import ALIKE, CLEAR_RATIO, Resemblance
from colour_learner.values import Vector

MIDDLE_SOFTENING = 1.0
EXAMPLE_SOFTENING = 0.3
"""Added to distances, so that coming very close is no proof."""
RIVAL_MARGIN = 1.0
"""A word whose nearest example is within this of the best word's is still in the running."""
MOST_RIVALS, EXAMPLES_A_RIVAL = 32, 6
DOUBTED = 0.5
"""A label with less trust than this is more likely a slip than not."""


class Neighbourhood(NamedTuple):
    """How one thing, or each of many, lies among what was taught."""

    to_examples: Floats
    clues: Floats
    """Three for each word: log closeness to its middle and to its examples, and its log count."""
    known: Flags
    """Which words have an example."""


class ExampleSpace:
    """Each label has a row. A "no" and a withdrawn label have no trust, so they attract nothing."""

    def __init__(self, examples: Sequence[Example], rest: Sequence[Example], trust: Floats) -> None:
        """Of the `rest`, only their pull on the middles is kept."""
        self.words: dict[str, int] = {}
        self.labels: Indices = np.array(
            [self.words.setdefault(example.word, len(self.words)) for example in examples]
        )
        self.examples = list(examples)
        self.trust = trust.copy()
        self._rows = {(example.view_id, example.word): row for row, example in enumerate(examples)}
        points = np.array([example.features for example in examples], np.float64)
        self._points = points.astype(np.float32)
        members: Floats = np.eye(len(self.words))[self.labels] * trust[:, None]
        self.counts = np.bincount(self.labels).astype(np.float64)
        self._weights, self._sums = members.sum(axis=0), members.T @ points
        for example in rest:
            self._pull(example, weight=1, count=1)
        self.middles = self._sums / self._weights[:, None]
        residuals = (points - self.middles[self.labels]) * np.sqrt(trust)[:, None]
        self._metric = Metric(residuals, float(trust @ (1 - 1 / self.counts[self.labels])))
        self._duals, self._middle_duals = self._metric.dual(points), self._metric.dual(self.middles)
        self._lengths = np.einsum("ij,ij->i", self._duals, points)
        self._middle_lengths = np.einsum("ij,ij->i", self._middle_duals, self.middles)

        to_examples, to_middles = self._leave_each_out(points)
        counts = self.counts - (members > 0)
        own = np.arange(len(examples)), self.labels
        usable = trust * (counts[own] > 0)
        spreads = to_middles[own] / _allowance(counts[own])
        self._unit = (usable @ spreads + self._metric.prior_spread) / (usable.sum() + 1)
        to_examples /= self._unit
        nearness = _kernel(to_examples) @ members
        clues = self._clues(to_middles, nearness, counts)
        self.left_out = Neighbourhood(to_examples, clues, counts > 0)
        """How each of the first examples would lie had it not been taught."""

    def survey(self, point: Floats) -> Neighbourhood:
        length = self._metric.dual(point) @ point
        duals = self._duals[: len(self.labels)]
        to_examples = (self._lengths + length - 2 * (duals @ point)) / self._unit
        to_middles = self._middle_lengths + length - 2 * (self._middle_duals @ point)
        nearness = np.bincount(self.labels, _kernel(to_examples) * self.trust).astype(float)
        return Neighbourhood(
            to_examples, self._clues(to_middles, nearness, self.counts), self.counts > 0
        )

    def resemblance(self, features: Vector, words: Collection[str]) -> Resemblance | None:
        """By plain distance, which a wrong label cannot stretch as it can the metric."""
        indices = [self.words[word] for word in words if word in self.words]
        own = np.isin(self.labels, indices) & (self.trust > 0)
        if not own.any():
            return None
        distances = self._plain_distances(features)
        return Resemblance(
            nearest=float(distances[own].min()),
            centroid=float(((self.middles[indices] - features) ** 2).sum(axis=1).min()),
            farthest=float(distances[own].max()),
            rival=float(distances[~own & (self.trust >= DOUBTED)].min(initial=np.inf)),
            alike=int(np.count_nonzero(distances[own] < ALIKE)),
            examples=int(own.sum()),
        )

    def rivals(self, features: Vector) -> dict[str, list[Example]]:
        distances = np.where(self.trust > 0, self._plain_distances(features), np.inf)
        limit = min(distances.min() + RIVAL_MARGIN, distances.min() / CLEAR_RATIO)
        rivals: dict[str, list[Example]] = {}
        for row in np.argsort(distances, kind="stable")[: np.count_nonzero(self.trust)].tolist():
            example = self.examples[row]
            if distances[row] <= limit and len(rivals) < MOST_RIVALS:
                rivals.setdefault(example.word, [])
            if example.word in rivals and len(rivals[example.word]) < EXAMPLES_A_RIVAL:
                rivals[example.word].append(example)
        return rivals

    def _plain_distances(self, features: Vector) -> Vector:
        offsets = self._points[: len(self.labels)] - features
        return np.einsum("ij,ij->i", offsets, offsets)

    def add(self, example: Example) -> None:
        """The metric stays as it is."""
        if example.word not in self.words:
            self._add_word(example.word)
        row = len(self.labels)
        if row == len(self._duals):
            spare = ((0, row // 8 + 1), (0, 0))
            self._duals, self._points = np.pad(self._duals, spare), np.pad(self._points, spare)
        self._points[row] = example.features
        self._duals[row] = self._metric.dual(example.features.astype(np.float64))
        self._lengths = np.append(self._lengths, self._duals[row] @ example.features)
        self.labels = np.append(self.labels, self.words[example.word])
        self.trust = np.append(self.trust, float(example.applies))
        self.examples.append(example)
        self._rows[example.view_id, example.word] = row
        if example.applies:
            self._move_middle(example, weight=1, count=1)

    def remove(self, example: Example) -> None:
        weight = 1.0
        if (row := self._rows.pop((example.view_id, example.word), None)) is not None:
            weight, self.trust[row], self._lengths[row] = self.trust[row], 0, np.inf
        if example.applies:
            self._move_middle(example, -weight, count=-1)

    def _add_word(self, word: str) -> None:
        self.words[word] = len(self.words)
        self.counts, self._weights = _extend(self.counts), _extend(self._weights)
        self._sums, self.middles = _extend(self._sums), _extend(self.middles)
        self._middle_duals = _extend(self._middle_duals)
        self._middle_lengths = _extend(self._middle_lengths)

    def _pull(self, example: Example, weight: float, count: int) -> int:
        word = self.words[example.word]
        self._sums[word] += np.multiply(example.features, weight, dtype=np.float64)
        self._weights[word] += weight
        self.counts[word] += count
        return word

    def _move_middle(self, example: Example, weight: float, count: int) -> None:
        word = self._pull(example, weight, count)
        if self.counts[word]:
            middle = self.middles[word] = self._sums[word] / self._weights[word]
            self._middle_duals[word] = self._metric.dual(middle)
            self._middle_lengths[word] = self._middle_duals[word] @ middle

    def _leave_each_out(self, points: Floats) -> tuple[Floats, Floats]:
        """Each example's distances to the others and to the middles, as if it were new.

        Leaving one out moves its word's middle away and takes one direction out of the scatter.
        The Sherman-Morrison formula gives the effect of that on the metric, with no refitting.
        """
        own = np.arange(len(points)), self.labels
        alone = self.counts[self.labels] == 1
        weight = self._weights[self.labels]
        stretch = ~alone * weight / np.where(alone, 1, weight - self.trust)
        with_examples, with_middles = points @ self._duals.T, points @ self._middle_duals.T
        # How far each example and middle lies along the residual of the one that is left out.
        along_examples = with_examples - with_middles.T[self.labels]
        along_middles = with_middles - (self.middles @ self._middle_duals.T)[self.labels]
        along_self = along_examples.diagonal()[:, None].copy()
        share = (self.trust * stretch)[:, None]
        gain = share / np.maximum(1 - share * (along_self - along_middles[own][:, None]), 1e-6)

        def distances(products: Floats, lengths: Floats, along: Floats) -> Floats:
            # In place, since these tables hold millions of numbers.
            along -= along_self
            along *= along
            along *= gain
            along -= products
            along -= products
            along += lengths
            along += self._lengths[:, None]
            return along

        to_examples = distances(with_examples, self._lengths, along_examples)
        np.fill_diagonal(to_examples, np.inf)
        to_middles = distances(with_middles, self._middle_lengths, along_middles)
        to_middles[own] *= stretch**2
        return to_examples, to_middles

    def _clues(self, to_middles: Floats, nearness: Floats, counts: Floats) -> Floats:
        to_middles = to_middles / (self._unit * _allowance(counts))
        clues = np.log([to_middles + MIDDLE_SOFTENING, nearness + 1e-60, np.maximum(counts, 1)])
        clues[0] *= -1
        clues[1] /= 4
        return clues


def _allowance(counts: Floats) -> Floats:
    """The middle of a few examples is itself uncertain, so things lie this much further from it."""
    return 1 + 1 / np.maximum(counts, 1)


def _kernel(distances: Floats) -> Floats:
    """An inverse fourth power: summed over a word's examples, the nearest few dominate."""
    closeness = np.reciprocal(distances + EXAMPLE_SOFTENING)
    closeness *= closeness
    closeness *= closeness
    return closeness


def _extend(table: Floats) -> Floats:
    return np.concatenate([table, np.zeros_like(table[:1])])
