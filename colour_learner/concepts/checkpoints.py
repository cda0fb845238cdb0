"""Saved states of a model, from which an undo can resume without learning everything again."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np

from colour_learner.concepts.learner import Example

State = TypeVar("State")

KEPT = 3
"""Enough to undo the last hundred lessons or more, and an edit that came after them."""


class Checkpoints(Generic[State]):
    """The few states that were used last, each with the examples that led to it."""

    def __init__(self) -> None:
        self._saved: list[tuple[list[Example], State]] = []

    def save(self, examples: Sequence[Example], state: State) -> None:
        """Keep the state that these examples lead to. Nothing may change it afterwards."""
        self._saved = [*self._saved, (list(examples), state)][-KEPT:]

    def latest(self, examples: Sequence[Example]) -> tuple[int, State] | None:
        """Find the state that covers the most of these examples' start, and how many it covers."""
        usable = [i for i, (start, _) in enumerate(self._saved) if _starts_with(examples, start)]
        if not usable:
            return None
        start, state = self._saved.pop(max(usable, key=lambda i: len(self._saved[i][0])))
        self._saved.append((start, state))
        return len(start), state


def _starts_with(examples: Sequence[Example], start: Sequence[Example]) -> bool:
    pairs = zip(examples, start, strict=False)
    return len(start) <= len(examples) and all(a is b or _are_equal(a, b) for a, b in pairs)


def _are_equal(a: Example, b: Example) -> bool:
    if (a.view_id, a.word, a.applies, a.extent) != (b.view_id, b.word, b.applies, b.extent):
        return False
    return a.features is b.features or np.array_equal(a.features, b.features)
