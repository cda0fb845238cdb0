"""Store lessons and read them back."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from colour_learner.memory.census import Census
from colour_learner.memory.database import Database
from colour_learner.memory.records import LabelRow, Record
from colour_learner.values import Label, Relation, Sample, Vector, View

_STORED_FLOAT = "<f4"


class Memory(Database):
    """Every lesson, in the order taught. With no path it lives in RAM."""

    def add(self, record: Record) -> bool:
        """Store a lesson unless its id has been seen before, even if it was since undone."""
        with self.writing() as connection:
            # Lessons count in order of time, so a clock that was set back must not reorder them.
            (latest,) = connection.execute("SELECT max(taught_at) FROM lessons").fetchone()
            record = replace(record, taught_at=max(record.taught_at, latest or 0))
            return first_request(connection, record.id) and insert(connection, record)

    def merge(self, records: Iterable[Record]) -> int:
        """Store whatever is missing of these lessons, all or none, and count those that were."""
        with self.writing() as connection:
            return sum(insert(connection, record) for record in records)

    def labels(self) -> list[LabelRow]:
        with self.reading() as connection:
            rows = connection.execute(
                "SELECT views.id, attribute, word, applies FROM labels"
                " JOIN lessons ON lessons.number = lesson JOIN views ON views.number = view"
                " ORDER BY taught_at, lesson, position"
            )
            return [LabelRow(view, name, word, bool(yes)) for view, name, word, yes in rows]

    def relations(self) -> list[Relation]:
        with self.reading() as connection:
            return read_relations(connection)

    def census(self) -> Census:
        with self.reading():
            return Census(self.labels(), self.relations())

    def view(self, view_id: str) -> View | None:
        with self.reading() as connection:
            rows = connection.execute(
                "SELECT colourless, png, surroundings FROM views JOIN samples ON view = number"
                " WHERE id = ? ORDER BY position",
                (view_id,),
            ).fetchall()
        samples = tuple(Sample(png, tuple(json.loads(light))) for _, png, light in rows)
        return View(view_id, samples, colourless=bool(rows[0][0])) if rows else None

    def records(self) -> Iterator[Record]:
        """Every lesson. Each is read on its own, so that a slow reader never holds up a writer."""
        with self.reading() as connection:
            numbers = connection.execute(
                "SELECT number FROM lessons ORDER BY taught_at, number"
            ).fetchall()
        for (number,) in numbers:
            if record := self._record(number):
                yield record

    def features(self, key: str) -> dict[str, Vector]:
        """The cached vectors of one feature, by view id."""
        with self.reading() as connection:
            rows = connection.execute(
                "SELECT id, vector FROM features JOIN views ON number = view WHERE key = ?", (key,)
            )
            return {view: np.frombuffer(vector, _STORED_FLOAT) for view, vector in rows}

    def cache_features(self, key: str, vectors: Mapping[str, Vector]) -> None:
        with self.writing() as connection:
            for view_id, vector in vectors.items():
                _cache(connection, view_id, key, vector)

    def _record(self, number: int) -> Record | None:
        with self.reading() as connection:
            row = connection.execute(
                "SELECT lessons.id, tutor, taught_at, views.id FROM lessons"
                " LEFT JOIN views ON views.number = view WHERE lessons.number = ?",
                (number,),
            ).fetchone()
            if row is None:
                return None
            lesson_id, tutor, taught_at, view_id = row
            rows = connection.execute(
                "SELECT position, attribute, word, applies FROM labels WHERE lesson = ?", (number,)
            )
            labels = tuple((at, Label(name, word, bool(yes))) for at, name, word, yes in rows)
            relation = next(iter(read_relations(connection, number)), None)
            return Record(lesson_id, tutor, taught_at, self.view(view_id), labels, relation)


def first_request(connection: sqlite3.Connection, request_id: str) -> bool:
    return (
        connection.execute("INSERT OR IGNORE INTO requests VALUES (?)", (request_id,)).rowcount > 0
    )


def read_relations(connection: sqlite3.Connection, lesson: int | None = None) -> list[Relation]:
    rows = connection.execute(
        "SELECT attribute, word, other, same FROM relations"
        " WHERE :lesson IS NULL OR lesson = :lesson ORDER BY lesson",
        {"lesson": lesson},
    )
    return [Relation(attribute, word, other, bool(same)) for attribute, word, other, same in rows]


def insert(connection: sqlite3.Connection, record: Record) -> bool:
    """Whether any part of the lesson was new."""
    record.check()
    known = connection.execute("SELECT number FROM lessons WHERE id = ?", (record.id,)).fetchone()
    if known:
        lesson = known[0]
    else:
        view = _insert_view(connection, record.view) if record.view else None
        lesson = connection.execute(
            "INSERT INTO lessons (id, view, tutor, taught_at) VALUES (?, ?, ?, ?)",
            (record.id, view, record.tutor, record.taught_at),
        ).lastrowid
    before = connection.total_changes
    connection.executemany(
        "INSERT OR IGNORE INTO labels VALUES (?, ?, ?, ?, ?)",
        [(lesson, at, label.attribute, label.word, label.applies) for at, label in record.labels],
    )
    if relation := record.relation:
        connection.execute(
            "INSERT OR IGNORE INTO relations VALUES (?, ?, ?, ?, ?)",
            (lesson, relation.attribute, relation.word, relation.other, relation.same),
        )
    return connection.total_changes > before


def _insert_view(connection: sqlite3.Connection, view: View) -> int | None:
    known = connection.execute("SELECT number FROM views WHERE id = ?", (view.id,)).fetchone()
    if known:
        return known[0]
    number = connection.execute(
        "INSERT INTO views (id, colourless) VALUES (?, ?)", (view.id, view.colourless)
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
