"""The exemplars and each word's centroid, under a metric that is fitted to them.

Distances are squared. Their unit is the usual distance from an example to its word's centroid.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from copy import copy
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from colour_learner.concepts.default.arrays import Flags, Floats, Indices, Transform
from colour_learner.concepts.default.metric import Metric
from colour_learner.concepts.learner import Example
from colour_learner.concepts.resemblance import ALIKE, CLEAR_RATIO, Resemblance
from colour_learner.values import Vector

CENTROID_SOFTENING = 1.0
EXAMPLE_SOFTENING = 0.3
"""Added to distances before their logarithm, so that a distance near zero cannot dominate."""
RIVAL_MARGIN = 1.0
"""A word is a rival if its nearest example is at most this much further than the best word's."""
MOST_RIVALS, EXAMPLES_A_RIVAL = 32, 6
"""Limits that bound the time of a tie-break."""
DOUBTED = 0.5
"""A label with less trust than this is more likely a slip than not."""


class Neighbourhood(NamedTuple):
    """How one point, or each of many, lies among the examples."""

    to_examples: Floats
    """The distance to each exemplar."""
    scores: Floats
    """Three for each word: log closeness to its centroid and to its examples, and its log count."""
    known: Flags
    """Which words have an example."""


class ExampleSpace:
    """Has a row for each label. A denial or a withdrawn label has zero trust, so it adds no score.

    Make one with `fit`.
    """

    def __init__(
        self,
        examples: Sequence[Example],
        rest: Sequence[Example],
        trust: Floats,
        transform: Transform | None,
    ) -> None:
        self._transform = transform
        self.words: dict[str, int] = {}
        """Each word's index."""
        self.labels: Indices = np.array(
            [self.words.setdefault(example.word, len(self.words)) for example in examples]
        )
        self.examples = list(examples)
        self.trust = trust.copy()
        """For each row, the probability that its label is right."""
        self._rows = {(example.view_id, example.word): row for row, example in enumerate(examples)}
        points = self.points_of(examples)
        self._points = points.astype(np.float32)
        members = self._members()
        self.counts = np.bincount(self.labels).astype(np.float64)
        self._weights, self._sums = members.sum(axis=0), members.T @ points
        self._add_to_sums(rest)
        self.centroids = self._sums / self._weights[:, None]
        residuals = (points - self.centroids[self.labels]) * np.sqrt(trust)[:, None]
        self._metric = Metric(residuals, float(trust @ (1 - 1 / self.counts[self.labels])))
        self._duals = self._metric.dual(points)
        self._centroid_duals = self._metric.dual(self.centroids)
        self._lengths = np.einsum("ij,ij->i", self._duals, points)
        self._centroid_lengths = np.einsum("ij,ij->i", self._centroid_duals, self.centroids)
        self._unit = 1.0

    @classmethod
    def fit(
        cls,
        examples: Sequence[Example],
        rest: Sequence[Example],
        trust: Floats,
        transform: Transform | None = None,
    ) -> tuple[Self, Neighbourhood]:
        """Return the space, and each example's neighbourhood as if it had not been taught.

        The `rest` count only towards the centroids. Every feature vector goes through `transform`.
        """
        space = cls(examples, rest, trust, transform)
        return space, space._calibrate()

    def copy(self) -> Self:
        """Return a space that can be added to and removed from without changing this one."""
        other = copy(self)
        vars(other).update((name, copy(value)) for name, value in vars(self).items())
        return other

    def point(self, features: ArrayLike) -> Floats:
        """Place a feature vector, or a table of them, in this space."""
        vectors = np.asarray(features, np.float64)
        return self._transform(vectors) if self._transform else vectors

    def points_of(self, examples: Sequence[Example]) -> Floats:
        return self.point([example.features for example in examples])

    def neighbourhood(self, point: Floats) -> Neighbourhood:
        length = self._metric.dual(point) @ point
        duals = self._duals[: len(self.labels)]
        to_examples = (self._lengths + length - 2 * (duals @ point)) / self._unit
        to_centroids = self._centroid_lengths + length - 2 * (self._centroid_duals @ point)
        density = np.bincount(self.labels, _kernel(to_examples) * self.trust).astype(float)
        scores = self._scores(to_centroids, density, self.counts)
        return Neighbourhood(to_examples, scores, self.counts > 0)

    def resemblance(self, features: Vector, words: Collection[str]) -> Resemblance | None:
        """Measure Euclidean distances to these words' examples, or None if they have none.

        The fitted metric is not used, because a wrong label can distort it.
        """
        indices = [self.words[word] for word in words if word in self.words]
        chosen = np.zeros(len(self.words), bool)
        chosen[indices] = True
        own = chosen[self.labels] & (self.trust > 0)
        point = self.point(features)
        distances = self._euclidean_distances(point)
        to_own = distances[own]
        if not len(to_own):
            return None
        return Resemblance(
            nearest=float(to_own.min()),
            centroid=float(((self.centroids[indices] - point) ** 2).sum(axis=1).min()),
            farthest=float(to_own.max()),
            rival=float(distances[~own & (self.trust >= DOUBTED)].min(initial=np.inf)),
            alike=int(np.count_nonzero(to_own < ALIKE)),
            examples=len(to_own),
        )

    def rivals(self, features: Vector) -> dict[str, list[Example]]:
        """Find the words that are about as near as the nearest, each with its nearest examples."""
        distances = np.where(
            self.trust > 0, self._euclidean_distances(self.point(features)), np.inf
        )
        limit = min(distances.min() + RIVAL_MARGIN, distances.min() / CLEAR_RATIO)
        rivals: dict[str, list[Example]] = {}
        for row in np.argsort(distances, kind="stable")[: np.count_nonzero(self.trust)].tolist():
            example = self.examples[row]
            if distances[row] <= limit and len(rivals) < MOST_RIVALS:
                rivals.setdefault(example.word, [])
            if example.word in rivals and len(rivals[example.word]) < EXAMPLES_A_RIVAL:
                rivals[example.word].append(example)
        return rivals

    def add(self, example: Example) -> None:
        """Add a row and move the word's centroid. The metric stays as it is."""
        if example.word not in self.words:
            self._add_word(example.word)
        row = len(self.labels)
        if row == len(self._duals):
            spare = ((0, row // 8 + 1), (0, 0))  # Growing in steps spares a copy for each row.
            self._duals, self._points = np.pad(self._duals, spare), np.pad(self._points, spare)
        self._points[row] = point = self.point(example.features)
        self._duals[row] = self._metric.dual(point)
        self._lengths = np.append(self._lengths, self._duals[row] @ point)
        self.labels = np.append(self.labels, self.words[example.word])
        self.trust = np.append(self.trust, float(example.applies))
        self.examples.append(example)
        self._rows[example.view_id, example.word] = row
        if example.applies:
            self._move_centroid(example, weight=1, count=1)

    def remove(self, example: Example) -> None:
        """Withdraw a label. Its row stays, with no trust and at an infinite distance."""
        weight = 1.0
        if (row := self._rows.pop((example.view_id, example.word), None)) is not None:
            weight, self.trust[row], self._lengths[row] = self.trust[row], 0, np.inf
        if example.applies:
            self._move_centroid(example, -weight, count=-1)

    def _euclidean_distances(self, point: Floats) -> Vector:
        offsets = self._points[: len(self.labels)] - point.astype(np.float32)
        return np.einsum("ij,ij->i", offsets, offsets)

    def _members(self) -> Floats:
        """Tabulate, by row and word, the row's trust if it has that word and otherwise zero."""
        return np.eye(len(self.words))[self.labels] * self.trust[:, None]

    def _add_word(self, word: str) -> None:
        self.words[word] = len(self.words)
        self.counts, self._weights = _extend(self.counts), _extend(self._weights)
        self._sums, self.centroids = _extend(self._sums), _extend(self.centroids)
        self._centroid_duals = _extend(self._centroid_duals)
        self._centroid_lengths = _extend(self._centroid_lengths)

    def _add_to_sums(self, examples: Sequence[Example]) -> None:
        by_word = defaultdict(list)
        for example in examples:
            by_word[example.word].append(example.features)
        for word, vectors in by_word.items():
            index = self.words[word]
            self._sums[index] += self.point(vectors).sum(axis=0)
            self._weights[index] += len(vectors)
            self.counts[index] += len(vectors)

    def _move_centroid(self, example: Example, weight: float, count: int) -> None:
        word = self.words[example.word]
        self._sums[word] += weight * self.point(example.features)
        self._weights[word] += weight
        self.counts[word] += count
        if self.counts[word]:
            centroid = self.centroids[word] = self._sums[word] / self._weights[word]
            self._centroid_duals[word] = self._metric.dual(centroid)
            self._centroid_lengths[word] = self._centroid_duals[word] @ centroid

    def _calibrate(self) -> Neighbourhood:
        """Set the unit of distance from the leave-one-out distances, and return those."""
        to_examples, to_centroids = self._leave_one_out()
        members = self._members()
        counts = self.counts - (members > 0)
        own = np.arange(len(self.labels)), self.labels
        usable = self.trust * (counts[own] > 0)
        spreads = to_centroids[own] / _centroid_uncertainty(counts[own])
        self._unit = (usable @ spreads + self._metric.prior_spread) / (usable.sum() + 1)
        to_examples /= self._unit
        scores = self._scores(to_centroids, _kernel(to_examples) @ members, counts)
        return Neighbourhood(to_examples, scores, counts > 0)

    def _leave_one_out(self) -> tuple[Floats, Floats]:
        """Compute each example's distances to the others and to the centroids, as if it were new.

        Leaving one out moves its word's centroid away and takes one direction out of the scatter.
        The Sherman-Morrison formula gives the effect of that on the metric, with no refitting.
        """
        points = self.points_of(self.examples)
        own = np.arange(len(points)), self.labels
        alone = self.counts[self.labels] == 1
        weight = self._weights[self.labels]
        stretch = ~alone * weight / np.where(alone, 1, weight - self.trust)
        with_examples, with_centroids = points @ self._duals.T, points @ self._centroid_duals.T
        # How far each example and centroid lies along the residual of the one that is left out.
        along_examples = with_examples - with_centroids.T[self.labels]
        along_centroids = with_centroids - (self.centroids @ self._centroid_duals.T)[self.labels]
        along_self = along_examples.diagonal()[:, None].copy()
        share = (self.trust * stretch)[:, None]
        gain = share / np.maximum(1 - share * (along_self - along_centroids[own][:, None]), 1e-6)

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
        to_centroids = distances(with_centroids, self._centroid_lengths, along_centroids)
        to_centroids[own] *= stretch**2
        return to_examples, to_centroids

    def _scores(self, to_centroids: Floats, density: Floats, counts: Floats) -> Floats:
        to_centroids = to_centroids / (self._unit * _centroid_uncertainty(counts))
        scores = np.log([to_centroids + CENTROID_SOFTENING, density + 1e-60, np.maximum(counts, 1)])
        scores[0] *= -1
        scores[1] /= 4  # Undoes the kernel's fourth power, so that both are log distances.
        return scores


def _centroid_uncertainty(counts: Floats) -> Floats:
    """Compute how much further points lie from the mean of a few examples than from the truth."""
    return 1 + 1 / np.maximum(counts, 1)


def _kernel(distances: Floats) -> Floats:
    """Take the inverse fourth power, so that the nearest few dominate a sum over examples."""
    closeness = np.reciprocal(distances + EXAMPLE_SOFTENING)
    closeness *= closeness
    closeness *= closeness
    return closeness


def _extend(table: Floats) -> Floats:
    return np.concatenate([table, np.zeros_like(table[:1])])
