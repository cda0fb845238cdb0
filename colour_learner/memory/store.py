"""Store lessons and read back those that stand."""

import json
import math
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from colour_learner.errors import Refusal
from colour_learner.memory.database import Database
from colour_learner.memory.events import (
    RELATION_POSITION,
    Author,
    Event,
    Intake,
    Statement,
    read_events,
    write_event,
)
from colour_learner.memory.history import History
from colour_learner.memory.records import LabelRow, Record, check_name
from colour_learner.memory.word_index import WordIndex
from colour_learner.values import Label, Relation, Sample, Vector, View

_STORED_FLOAT = "<f4"
_ANYONE = Author()


class Memory(Database):
    """Every lesson and edit. With no path it lives in RAM."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(path)
        self._history: tuple[int, History] | None = None

    def history(self) -> History:
        """Return the history, which is cached until a purge or another process changes the file."""
        with self.reading() as connection:
            version = self.outside_version()
            if self._history is None or self._history[0] != version:
                self._history = version, History(read_events(connection))
            return self._history[1]

    def drop_history(self) -> None:
        """Drop the cached history, so that it is read from the file again."""
        self._history = None

    @contextmanager
    def changing(self) -> Iterator[tuple[sqlite3.Connection, History]]:
        """Open a transaction that changes the file and the cached history together.

        A `Refusal` keeps the cache, so it must be raised before the history is changed.
        """
        refused = False
        try:
            with self.writing() as connection:
                try:
                    yield connection, self.history()
                except Refusal:
                    refused = True
                    raise
        except BaseException:
            if not refused:
                self.drop_history()
            raise

    def add(self, record: Record, namespace: str = "/") -> bool:
        """Store a lesson unless its id has been seen before, even if it was since undone."""
        with self.changing() as (connection, history):
            if not first_request(connection, record.id):
                return False
            author, now = Author(record.tutor, namespace), record.taught_at
            return bool(self.merge([as_latest(record, history)], Intake.TEACH, author, now))

    def merge(
        self,
        records: Iterable[Record],
        intake: Intake = Intake.IMPORT,
        author: Author = _ANYONE,
        now: float = 0.0,
    ) -> int:
        """Store whatever is missing of these lessons as one event, and count those that were."""
        with self.changing() as (connection, history):
            if author.tutor:
                check_name("tutor's name", author.tutor)
            restores = intake is Intake.RESTORE
            present = {} if restores else history.standing.statements
            event = Event(0, intake, *author, history.next_time(now))
            seen, count = set[tuple[str, int]](), 0
            if restores:
                write_event(connection, event)
            for record in records:
                record.check()
                keys = {(record.id, at): said for at, said in _statements(record)}
                new = {k[1]: said for k, said in keys.items() if k not in present and k not in seen}
                seen.update(keys)
                if new:
                    if not event.number:
                        write_event(connection, event)
                    event.added += _insert_lesson(connection, history, event.number, record, new)
                    count += 1
            if event.number:
                history.append(event)
            return count

    def store_views(self, views: Iterable[View]) -> None:
        """Store pictures ahead of their lessons, so that a long import holds no long lock."""
        with self.writing() as connection:
            for view in views:
                _insert_view(connection, view)

    def drop_unused_views(self) -> None:
        with self.writing() as connection:
            connection.execute(
                "DELETE FROM views"
                " WHERE NOT EXISTS (SELECT 1 FROM lessons WHERE view = views.number)"
            )

    def taught(self) -> tuple[list[LabelRow], list[Relation]]:
        """List the labels and the relations that stand, in the order in which they count."""
        said = [statement.said for statement in self.history().standing.in_order()]
        return (
            [each for each in said if isinstance(each, LabelRow)],
            [each for each in said if isinstance(each, Relation)],
        )

    def labels(self) -> list[LabelRow]:
        return self.taught()[0]

    def word_index(self) -> WordIndex:
        return WordIndex(*self.taught())

    def view(self, view_id: str) -> View | None:
        """Read a view's pictures, whether or not its lessons still stand."""
        with self.reading() as connection:
            rows = connection.execute(
                "SELECT colourless, pointed_size, png, surroundings"
                " FROM views JOIN samples ON view = number WHERE id = ? ORDER BY position",
                (view_id,),
            ).fetchall()
        samples = tuple(Sample(png, tuple(json.loads(light))) for *_, png, light in rows)
        if not rows:
            return None
        return View(view_id, samples, colourless=bool(rows[0][0]), pointed_size=rows[0][1])

    def pointed_views(self, limit: int) -> list[View]:
        """Read the newest views that the tutor had to point out, of those whose lessons stand."""
        with self.reading() as connection:
            lessons = connection.execute(
                "SELECT views.id, lessons.id, position FROM views"
                " CROSS JOIN lessons ON view = views.number"
                " CROSS JOIN labels ON lesson = lessons.number"
                " WHERE pointed_size > 0 ORDER BY lessons.number DESC"
            )
            standing = self.history().standing.statements
            ids = dict.fromkeys(view for view, *key in lessons if tuple(key) in standing)
            return list(filter(None, map(self.view, list(ids)[:limit])))

    def records(self, pictures: bool = True) -> Iterator[Record]:
        """Generate the lessons that stand. Pictures are read one by one, to hold up no writer."""
        for _, lesson in groupby(self.history().standing.in_order(), lambda each: each.rank):
            record = _record(list(lesson))
            if not pictures or record.view is None:
                yield record
            elif view := self.view(record.view.id):  # It may have been purged meanwhile.
                yield replace(record, view=view)

    def features(self, key: str) -> dict[str, Vector]:
        """Read the cached vectors of one feature, by view id."""
        with self.reading() as connection:
            rows = connection.execute(
                "SELECT id, vector FROM features JOIN views ON number = view WHERE key = ?", (key,)
            )
            return {view: np.frombuffer(vector, _STORED_FLOAT) for view, vector in rows}

    def cache_features(self, key: str, vectors: Mapping[str, Vector]) -> None:
        with self.writing() as connection:
            for view_id, vector in vectors.items():
                _cache(connection, view_id, key, vector)


def as_latest(record: Record, history: History) -> Record:
    """Time a lesson after all others, so that a clock that was set back cannot reorder them."""
    earliest = math.nextafter(history.last_taught_at, math.inf)
    return replace(record, taught_at=max(record.taught_at, earliest))


def first_request(connection: sqlite3.Connection, request_id: str) -> bool:
    """Record a request's id, and tell whether it is the first time that it has been seen."""
    return (
        connection.execute("INSERT OR IGNORE INTO requests VALUES (?)", (request_id,)).rowcount > 0
    )


def _statements(record: Record) -> Iterator[tuple[int, LabelRow | Relation]]:
    if record.relation:
        yield RELATION_POSITION, record.relation
    elif record.view:
        for position, label in record.labels:
            yield position, LabelRow.of(record.view.id, label)


def _record(statements: Sequence[Statement]) -> Record:
    """Build a lesson from its statements, with a view that has no pictures."""
    first = statements[0]
    head = first.lesson_id, first.tutor, first.taught_at
    if isinstance(first.said, Relation):
        return Record(*head, relation=first.said)
    labels = tuple(
        (each.position, Label(*each.said[1:]))
        for each in statements
        if isinstance(each.said, LabelRow)
    )
    return Record(*head, View(first.said.view_id, ()), labels)


def _insert_lesson(
    connection: sqlite3.Connection,
    history: History,
    event: int,
    record: Record,
    parts: Mapping[int, LabelRow | Relation],
) -> list[Statement]:
    """Write a lesson's rows, and return its statements."""
    view = _insert_view(connection, record.view) if record.view else None
    (row,) = connection.execute(
        "INSERT INTO lessons VALUES (NULL, ?, ?, ?, ?, ?) RETURNING number",
        (event, record.id, view, record.tutor, record.taught_at),
    ).fetchone()
    for position, said in parts.items():
        if isinstance(said, Relation):
            link = said.attribute, said.word, said.other, said.same
            connection.execute("INSERT INTO relations VALUES (?, ?, ?, ?, ?)", (row, *link))
        else:
            label = row, position, *said[1:]
            connection.execute("INSERT INTO labels VALUES (?, ?, ?, ?, ?, ?)", label)
    rank = history.ranks.get(record.id, row)
    return [
        Statement(record.taught_at, rank, position, row, record.id, record.tutor, said)
        for position, said in parts.items()
    ]


def _insert_view(connection: sqlite3.Connection, view: View) -> int | None:
    """Store a view unless it is there already, and return its row number."""
    known = connection.execute("SELECT number FROM views WHERE id = ?", (view.id,)).fetchone()
    if known:
        number = known[0]
    elif not view.samples and not view.features:
        raise Refusal("a lesson's picture was purged while it was being stored; try again")
    else:
        number = connection.execute(
            "INSERT INTO views VALUES (NULL, ?, ?, ?)",
            (view.id, view.colourless, view.pointed_size),
        ).lastrowid
        connection.executemany(
            "INSERT INTO samples VALUES (?, ?, ?, ?)",
            [
                (number, position, json.dumps(sample.surroundings), sample.png)
                for position, sample in enumerate(view.samples)
            ],
        )
        for key, vector in view.features.items():
            _cache(connection, view.id, key, vector)
    return number


def _cache(connection: sqlite3.Connection, view_id: str, key: str, vector: Vector) -> None:
    connection.execute(
        "INSERT OR REPLACE INTO features SELECT number, ?, ? FROM views WHERE id = ?",
        (key, np.asarray(vector, _STORED_FLOAT).tobytes(), view_id),
    )
