"""The entries of the history, and their rows in the memory file."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from colour_learner.memory.records import LabelRow
from colour_learner.values import Extent, Relation

RELATION_POSITION = -1
"""The position of a relation, which is its lesson's only statement. Labels count from 0."""


class Intake(StrEnum):
    """The ways in which lessons come in. Other events are named by their `Operation`."""

    TEACH = "teach"
    LEARN = "learn"
    IMPORT = "import"
    RESTORE = "restore"
    """It also forgets all that stood before."""


PURGED = "purged"
"""What is left of a purged edit, so that an undo does not reach past it unannounced."""


class Author(NamedTuple):
    """Who made a change. An undo takes back only its own author's changes."""

    tutor: str = ""
    namespace: str = "/"


class Statement(NamedTuple):
    """One label or relation of a lesson. Statements sort in the order in which they count."""

    taught_at: float
    rank: int
    """The first row that has the lesson's id, which orders lessons of the same moment."""
    position: int
    row: int
    lesson_id: str
    tutor: str
    said: LabelRow | Relation


@dataclass(eq=False, slots=True)
class Event:
    """One entry of the history: lessons that came in, or an edit."""

    number: int
    operation: str
    tutor: str
    namespace: str | None
    time: float
    word: str = ""
    other: str = ""
    attribute: str = ""
    undone_at: float | None = None
    redone_at: float | None = None
    added: list[Statement] = field(default_factory=list)
    changed: Sequence[Statement] = ()
    """What it removed or renamed when it was last replayed."""

    @property
    def last_touched(self) -> float:
        return self.undone_at or self.redone_at or self.time

    def is_by(self, author: Author) -> bool:
        return self.tutor == author.tutor and self.namespace in (author.namespace, None)


def read_events(connection: sqlite3.Connection) -> list[Event]:
    """Read the whole history, each event with the statements that it added."""
    rows = connection.execute(
        "SELECT number, operation, tutor, namespace, time, word, other, attribute, undone_at,"
        " redone_at FROM events ORDER BY number"
    )
    events = {row[0]: Event(*row) for row in rows}
    lessons, ranks = {}, dict[str, int]()
    for row, event, lesson_id, tutor, taught_at, view_id in connection.execute(
        "SELECT lessons.number, event, lessons.id, tutor, taught_at, views.id FROM lessons"
        " LEFT JOIN views ON views.number = view ORDER BY lessons.number"
    ):
        rank = ranks.setdefault(lesson_id, row)
        lessons[row] = events[event].added, taught_at, rank, lesson_id, tutor, view_id

    extents = {extent.value: extent for extent in Extent}
    for row, position, attribute, word, applies, extent in connection.execute(
        "SELECT * FROM labels"
    ):
        added, taught_at, rank, lesson_id, tutor, view_id = lessons[row]
        label = LabelRow(view_id, attribute, word, bool(applies), extents[extent])
        added.append(Statement(taught_at, rank, position, row, lesson_id, tutor, label))
    for row, attribute, word, other, same in connection.execute("SELECT * FROM relations"):
        added, taught_at, rank, lesson_id, tutor, _ = lessons[row]
        relation = Relation(attribute, word, other, bool(same))
        added.append(Statement(taught_at, rank, RELATION_POSITION, row, lesson_id, tutor, relation))
    return list(events.values())


def write_event(connection: sqlite3.Connection, event: Event) -> None:
    """Store an event without its lessons, and set its number."""
    subject = event.word, event.other, event.attribute
    (event.number,) = connection.execute(
        "INSERT INTO events (operation, tutor, namespace, time, word, other, attribute, last_line)"
        " SELECT ?, ?, ?, ?, ?, ?, ?, coalesce(max(number), 0) FROM transcript RETURNING number",
        (event.operation, event.tutor, event.namespace, event.time, *subject),
    ).fetchone()


def words_in(said: LabelRow | Relation) -> tuple[str, ...]:
    return (said.word, said.other) if isinstance(said, Relation) else (said.word,)
