"""What the tutor's labels come to, once later ones have overridden earlier ones."""

from collections import defaultdict
from typing import NamedTuple

from colour_learner.concepts.learner import Example

MOST_DENIALS = 200


class ExampleSelection(NamedTuple):
    at_hand: list[Example]
    """The examples that are kept one by one, oldest first."""
    rest: list[Example]
    denials: list[Example]


class Evidence:
    def __init__(self) -> None:
        self.count = 0
        self.taught_at: dict[str, int] = {}
        """By view id, the count after its last label."""
        self._labels: dict[str, list[Example]] = {}

    def add(self, example: Example) -> None:
        """A label replaces an earlier one of the same word, and a "yes" any earlier "yes"."""
        self.count += 1
        self.taught_at[example.view_id] = self.count
        kept = [
            earlier
            for earlier in self._labels.pop(example.view_id, ())
            if earlier.word != example.word and not (earlier.applies and example.applies)
        ]
        self._labels[example.view_id] = [*kept, example]

    def about(self, view_id: str) -> list[Example]:
        """The view's word, which rules out all others, or else the words that it is not."""
        labels = self._labels.get(view_id, [])
        return [label for label in labels if label.applies] or labels

    def select(self, most: int) -> ExampleSelection:
        """Keep about `most` examples at hand.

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
            [example for index, example in enumerate(examples) if index in kept],
            [example for index, example in enumerate(examples) if index not in kept],
            denials,
        )
