"""What the memory holds, as it is read and written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from colour_learner.attributes import attribute_named
from colour_learner.errors import Refusal
from colour_learner.values import Extent, Label, Lesson, Relation, View

LONGEST_NAME = 100
"""The most characters in a word, an id or a tutor's name."""
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Record:
    """A stored lesson: labels on a view, or a relation between two words."""

    id: str
    tutor: str
    taught_at: float
    view: View | None = None
    labels: tuple[tuple[int, Label], ...] = ()
    """Each label with its first position in the lesson, by which an import
    knows it after a rename.
    """
    relation: Relation | None = None

    @classmethod
    def of(cls, lesson: Lesson, taught_at: float) -> "Record":
        return cls(lesson.id, lesson.tutor, taught_at, lesson.view, tuple(enumerate(lesson.labels)))

    def check(self) -> None:
        """Refuse what could not be shown or told apart later."""
        names: Mapping[str, list[str]] = {
            "id": [self.id, *([self.view.id] if self.view else [])],
            "word": [label.word for _, label in self.labels]
            + ([self.relation.word, self.relation.other] if self.relation else []),
            "tutor's name": [self.tutor] if self.tutor else [],
        }
        for _, label in self.labels:
            attribute_named(label.attribute)
        if self.relation:
            attribute_named(self.relation.attribute)
        for kind, values in names.items():
            for value in values:
                check_name(kind, value)


def check_name(kind: str, name: str) -> None:
    if not name.strip():
        raise Refusal(f"a lesson's {kind} cannot be empty")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"a lesson's {kind} can have at most {LONGEST_NAME} characters")
    if _UNPRINTABLE.search(name):
        raise Refusal(f"a lesson's {kind} cannot hold control characters: {name!a}")


class LabelRow(NamedTuple):
    """A label together with the view that it is on."""

    view_id: str
    attribute: str
    word: str
    applies: bool
    extent: Extent = Extent.MAIN

    @classmethod
    def of(cls, view_id: str, label: Label) -> "LabelRow":
        return cls(view_id, label.attribute, label.word, label.applies, label.extent)
