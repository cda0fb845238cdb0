"""The labels that stand on each view, once later ones have overridden earlier ones."""

from collections import defaultdict
from copy import copy
from typing import NamedTuple, Self

from colour_learner.concepts.learner import Example

MOST_DENIALS = 200
"""Only the newest denials are kept, since each adds to the time of every prediction."""


class ExampleSelection(NamedTuple):
    """What a model is fitted to."""

    exemplars: list[Example]
    """The examples that are kept one by one, oldest first."""
    rest: list[Example]
    """The examples that count only towards their word's centroid."""
    denials: list[Example]


class Evidence:
    def __init__(self) -> None:
        self.count = 0
        """How many labels were added, overridden ones too."""
        self.taught_at: dict[str, int] = {}
        """By view id, the count after its last label."""
        self._labels: dict[str, tuple[Example, ...]] = {}

    def copy(self) -> Self:
        other = copy(self)
        other.taught_at, other._labels = self.taught_at.copy(), self._labels.copy()
        return other

    def add(self, example: Example) -> None:
        """Add a label. It replaces an earlier one of its word, and a "yes" any earlier "yes"."""
        self.count += 1
        self.taught_at[example.view_id] = self.count
        kept = self._labels.pop(example.view_id, ())
        if kept:
            kept = tuple(
                earlier
                for earlier in kept
                if earlier.word != example.word and not (earlier.applies and example.applies)
            )
        self._labels[example.view_id] = (*kept, example)

    def about(self, view_id: str) -> tuple[Example, ...]:
        """Return the view's "yes", which rules out all other words, or else its denials."""
        labels = self._labels.get(view_id, ())
        if len(labels) < 2:
            return labels
        return tuple(label for label in labels if label.applies) or labels

    def select(self, most: int) -> ExampleSelection:
        """Choose about `most` exemplars.

        Half are the newest. The others are shared between the words and spread over time, so that
        neither an old word nor an old light is forgotten.
        """
        labels = [label for view_id in self._labels for label in self.about(view_id)]
        examples = [label for label in labels if label.applies]
        denials = [label for label in labels if not label.applies][-MOST_DENIALS:]
        if len(examples) <= most:
            return ExampleSelection(examples, [], denials)
        first_new = len(examples) - most // 2
        older = defaultdict(list)
        for index, example in enumerate(examples[:first_new]):
            older[example.word].append(index)
        share = max(1, most // 2 // len(older))
        kept = set(range(first_new, len(examples)))
        for indices in older.values():
            kept.update(indices[step * len(indices) // share] for step in range(share))
        return ExampleSelection(
            [examples[index] for index in sorted(kept)],
            [example for index, example in enumerate(examples) if index not in kept],
            denials,
        )
