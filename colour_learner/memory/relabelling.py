"""Store labelled photos, so that learning them twice adds nothing and the latest label wins."""

import uuid
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from colour_learner.attributes import ATTRIBUTES, Count
from colour_learner.memory.events import Author, Intake, words_in
from colour_learner.memory.records import LabelRow, Record
from colour_learner.memory.store import Memory, as_latest
from colour_learner.values import Label

_Told = list[tuple[str, Label]]
"""The labels of one attribute on one view, oldest first, each with its tutor."""


def store_labelled(memory: Memory, records: Sequence[Record], author: Author, now: float) -> int:
    """Store the labels that are new as one event, and count the lessons that had any."""
    with memory.changing() as (_, history):
        told: dict[tuple[str, str], _Told] = defaultdict(list)
        related: set[frozenset[str]] = set()
        for statement in history.standing.in_order():
            if isinstance(said := statement.said, LabelRow):
                told[said.view_id, said.attribute].append((statement.tutor, Label(*said[1:])))
            else:
                related.add(frozenset(words_in(said)))
        lessons, used = [], set(history.ranks)
        for record in records:
            labels: list[Label] = []
            for attribute in dict.fromkeys(label.attribute for _, label in record.labels):
                given = [label for _, label in record.labels if label.attribute == attribute]
                earlier = told[record.view.id if record.view else "", attribute]
                news = _labels_to_store(given, record.tutor, earlier, related)
                earlier += [(record.tutor, label) for label in news]
                labels += news
            if labels:
                # An id that comes from a lesson's content is kept, so that imports know it.
                lesson_id = str(uuid.uuid4()) if record.id in used else record.id
                used.add(lesson_id)
                lesson = replace(record, id=lesson_id, labels=tuple(enumerate(labels)))
                lessons.append(as_latest(lesson, history))
        return memory.merge(lessons, Intake.LEARN, author, now)


def _labels_to_store(
    given: list[Label], tutor: str, earlier: _Told, related: set[frozenset[str]]
) -> list[Label]:
    """Return the labels to store, after a denial of those that they replace; none if they stand."""
    last = {label.word: label for _, label in earlier}
    words = {label.word for label in given if label.applies}
    replaces = words and ATTRIBUTES[given[0].attribute].count is not Count.ANY
    denials = [
        Label(label.attribute, word, applies=False)
        for word, label in last.items()
        if replaces
        and label.applies
        and not any(word == new or frozenset((word, new)) in related for new in words)
    ]
    stands = all(last.get(label.word) == label and (tutor, label) in earlier for label in given)
    return [] if stands and not denials else denials + given
