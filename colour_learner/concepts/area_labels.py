"""Work out which area of an object each of its colour words is about."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from itertools import permutations
from typing import Self

import numpy as np

from colour_learner.concepts.learner import Example
from colour_learner.values import Extent, Vector
from colour_learner.vision.features.areas import MOST_AREAS, Area

LARGE = 0.2
"""The share of an object that a colour must cover for the object to go by it."""
SAME_PAINT = 0.5
"""The squared distance within which two areas are taken for one paint."""

_RECENT = 8
"""How many of a word's examples are compared, to find which area it is about."""
_NEW_WORD_COST = 2.0
"""Giving a word to an area costs the squared distance to its examples, or this if it has none."""
_MOST_COST = 4.0
"""A cap on that cost, since all clear mismatches are equally wrong."""
_WRONG_SIZE_COST = 1.0
"""Added for a main colour on a small area, or a lesser colour on the largest."""
_CLEARLY_BETTER = 0.7
"""A word is placed only if every assignment within this of the cheapest gives it the same area."""
_MOST_UNPLACED = 20
"""A limit on the views that wait for their words to be placed, since each is tried again."""


class AreaLabels:
    """Turns labels on whole objects into examples of one colour each."""

    def __init__(self, areas_of: Callable[[str], list[Area]]) -> None:
        """Start with no labels. `areas_of` gives a taught view's areas, by its id."""
        self.examples: list[Example] = []
        self.withdrawals = 0
        """How often examples were taken out. Otherwise the list only grows."""
        self._areas_of = areas_of
        self._said: dict[str, dict[str, Example]] = {}
        """By view id and word, the labels that stand, for views that have had several."""
        self._only_label: dict[str, Example] = {}
        """By view id, the label that stands, for the other views."""
        self._denials: dict[str, frozenset[str]] = {}
        self._parts: dict[str, dict[str, Example]] = {}
        """By view id and part id, the examples that were made from a view's areas."""
        self._unplaced: dict[str, list[Area]] = {}
        """The views of several colours for which it is not yet clear which word is which area."""
        self._recent: dict[str, deque[Example]] = defaultdict(lambda: deque(maxlen=_RECENT))
        self._heard: Counter[str] = Counter()

    def copy(self) -> Self:
        """Return labels that can be added to without changing these."""
        other = copy(self)
        vars(other).update((name, copy(value)) for name, value in vars(self).items())
        # These two hold containers that change in place.
        other._said = {view_id: said.copy() for view_id, said in self._said.items()}
        other._recent.update((word, recent.copy()) for word, recent in self._recent.items())
        return other

    def denied(self, view_id: str) -> frozenset[str]:
        """Return the words that the tutor last said the view is not."""
        return self._denials.get(view_id, frozenset())

    def recall(self, view_id: str, areas: list[Area]) -> list[Example]:
        """Return the several labels of this view, or of an unplaced one with the same paints."""
        if len(said := self._said.get(view_id, {})) > 1:
            return list(said.values())
        for other_id, others in reversed(self._unplaced.items()):
            paints = [other.colour for other in others]
            alike = (_nearest(area.colour, paints) < SAME_PAINT for area in areas)
            if areas and len(others) == len(areas) and all(alike):
                return list(self._said[other_id].values())
        return []

    def add(self, example: Example) -> None:
        """Take in a label on a whole object, and update `examples`."""
        view_id, word = example.view_id, example.word
        if not example.applies:
            self._denials[view_id] = self.denied(view_id) | {word}
        elif view_id in self._denials:
            self._denials[view_id] -= {word}
        adds = example.applies and example.extent is not Extent.MAIN
        if adds and view_id not in self._said:
            last = self._only_label.get(view_id)
            self._said[view_id] = {last.word: last} if last else {}
        if (said := self._said.get(view_id)) is None:
            if example.applies:
                self._only_label[view_id] = example
            elif self._only_label.get(view_id, example).word == word:
                self._only_label.pop(view_id, None)
            self._teach(example)
        else:
            # A new main colour replaces them all, but repeating one of them does not.
            if example.applies and not adds and word not in said:
                said.clear()
            if example.applies:
                said[word] = example
            else:
                said.pop(word, None)
            self._place(view_id)
        self._heard[word] += example.applies
        if example.applies and self._unplaced:
            self._retry({word, *self._said.get(view_id, ())})

    def _retry(self, words: set[str]) -> None:
        """Try again to place the views that have these words, and then those that they help."""
        young = {word for word in words if self._heard[word] <= _RECENT}
        waiting = [v for v in self._unplaced if young & self._said[v].keys()] if young else []
        for view_id in waiting:
            if view_id in self._unplaced:
                self._place(view_id)
                if view_id not in self._unplaced:
                    self._retry(set(self._said[view_id]))

    def _place(self, view_id: str) -> None:
        """Teach each of a view's words from its own area, and take back what no longer holds."""
        said = list(self._said[view_id].values())
        areas = self._areas_of(view_id)
        whole = [e for e in said[:1] if e.extent is not Extent.LESSER]
        placed = self._assign(said, areas) if areas and said != whole else whole
        self._unplaced.pop(view_id, None)
        if len(placed) < len(said):
            self._unplaced[view_id] = areas
            if len(self._unplaced) > _MOST_UNPLACED:
                del self._unplaced[next(iter(self._unplaced))]
        # To the vocabulary each area is a view. The first takes the whole's id, and so its place.
        parts = {
            (part := f"{view_id}/{index}" if index else view_id): replace(example, view_id=part)
            for index, example in enumerate(placed)
        }
        last = self._only_label.pop(view_id, None)
        before = self._parts.get(view_id, {view_id: last} if last else {})
        if gone := before.keys() - parts.keys():
            self.examples = [e for e in self.examples if not (e.applies and e.view_id in gone)]
            self.withdrawals += 1
        for part, example in before.items():
            recent = self._recent[example.word]
            self._recent[example.word] = deque((e for e in recent if e.view_id != part), _RECENT)
        for part, example in parts.items():
            old = before.get(part)
            if old and old.word == example.word and np.array_equal(old.features, example.features):
                self._recent[example.word].append(example)
            else:
                self._teach(example)
        self._parts[view_id] = parts

    def _assign(self, said: list[Example], areas: list[Area]) -> list[Example]:
        """Give each word the colour of its area, leaving out words whose area is in doubt."""
        said = said[:MOST_AREAS]
        costs = np.full((len(said), MOST_AREAS), _MOST_COST)
        for row, example in zip(costs, said, strict=True):
            row[: len(areas)] = [self._cost(example, area, areas[0]) for area in areas]
        choices = np.array(list(permutations(range(max(len(said), len(areas))), len(said))))
        totals = costs[np.arange(len(said)), choices].sum(axis=1)
        good = choices[totals < totals.min() + _CLEARLY_BETTER]
        return [
            replace(example, features=areas[chosen[0]].colour)
            for example, chosen in zip(said, good.T, strict=True)
            if chosen[0] < len(areas) and (chosen == chosen[0]).all()
        ]

    def _cost(self, example: Example, area: Area, largest: Area) -> float:
        """Score the area against the word's examples, or else against its other unplaced views."""
        view_id, word = example.view_id, example.word
        known = [
            e.features
            for e in self._recent[word]
            if not e.view_id.startswith(view_id + "/") and e.view_id != view_id
        ]
        others = [
            _nearest(area.colour, [other.colour for other in areas])
            for other_id, areas in self._unplaced.items()
            if other_id != view_id and areas and word in self._said[other_id]
        ]
        cost = _nearest(area.colour, known) if known else max(others, default=_NEW_WORD_COST)
        lesser = example.extent is Extent.LESSER
        wrong_size = area is largest if lesser else area.share < LARGE / 2
        return min(cost, _MOST_COST) + _WRONG_SIZE_COST * wrong_size

    def _teach(self, example: Example) -> None:
        self.examples.append(example)
        if example.applies:
            self._recent[example.word].append(example)


def _nearest(colour: Vector, others: Sequence[Vector]) -> float:
    return float(((np.array(others) - colour) ** 2).sum(axis=1).min())
