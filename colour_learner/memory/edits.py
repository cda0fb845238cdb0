"""Undo, forget, rename, merge and relate words."""

import sqlite3
from dataclasses import asdict

from colour_learner.errors import Refusal
from colour_learner.memory.records import Record, check_name
from colour_learner.memory.store import Memory, first_request, insert, read_relations
from colour_learner.memory.transcript import forget_in_transcript
from colour_learner.values import Edit, Operation, Relation

_NOT_THEIRS = "a visitor cannot change what others taught"
_IN_ATTRIBUTE = ":attribute IN ('', attribute)"
_LABELS_OF_WORD = f"word = :word AND {_IN_ATTRIBUTE}"
_RELATIONS_OF_WORD = f":word IN (word, other) AND {_IN_ATTRIBUTE}"
_LAST_LESSON = "lesson = (SELECT max(number) FROM lessons)"
_BY_TUTOR = f"lesson IN (SELECT number FROM lessons WHERE tutor = :other) AND {_IN_ATTRIBUTE}"
_ON_VIEW = (
    "lesson IN (SELECT lessons.number FROM lessons JOIN views ON views.number = view"
    " WHERE views.id = :other)"
)
# The labels and the relations that each operation changes.
_SCOPES = {
    Operation.UNDO: (_LAST_LESSON, _LAST_LESSON),
    Operation.FORGET: (_LABELS_OF_WORD, _RELATIONS_OF_WORD),
    Operation.FORGET_ALL: (_IN_ATTRIBUTE, _IN_ATTRIBUTE),
    Operation.FORGET_TUTOR: (_BY_TUTOR, _BY_TUTOR),
    Operation.FORGET_EXAMPLE: (f"{_LABELS_OF_WORD} AND {_ON_VIEW}", "FALSE"),
    Operation.RENAME: (_LABELS_OF_WORD, _RELATIONS_OF_WORD),
    Operation.MERGE: (_LABELS_OF_WORD, _RELATIONS_OF_WORD),
}


def apply_edit(memory: Memory, edit: Edit, now: float, only_own: bool = False) -> list[str]:
    """The words touched. With `only_own`, refuses to change what another tutor taught."""
    with memory.writing() as connection:
        if not first_request(connection, edit.id):
            return []
        if edit.operation not in _SCOPES:
            if only_own and all(
                _others_taught(connection, w, edit) for w in (edit.word, edit.other)
            ):
                raise Refusal(_NOT_THEIRS)
            return _relate(connection, edit, now)
        labels, relations = _SCOPES[edit.operation]
        names = asdict(edit)
        touched = connection.execute(
            f"SELECT word, tutor FROM labels JOIN lessons ON number = lesson WHERE {labels}"
            f" UNION ALL SELECT word, tutor FROM relations JOIN lessons ON number = lesson"
            f" WHERE {relations}",
            names,
        ).fetchall()
        if only_own and any(tutor != edit.tutor for _, tutor in touched):
            raise Refusal(_NOT_THEIRS)
        if not touched:
            return []
        if edit.operation in (Operation.RENAME, Operation.MERGE):
            _rename(connection, edit)
        else:
            connection.execute(f"DELETE FROM labels WHERE {labels}", names)
            connection.execute(f"DELETE FROM relations WHERE {relations}", names)
        _drop_unused(connection)
        forget_in_transcript(connection, edit)
        return [edit.word] if edit.word else list(dict.fromkeys(word for word, _ in touched))


def _others_taught(connection: sqlite3.Connection, word: str, edit: Edit) -> bool:
    query = "SELECT 1 FROM labels JOIN lessons ON number = lesson WHERE word = ? AND tutor != ?"
    return connection.execute(query, (word, edit.tutor)).fetchone() is not None


def _attributes_of(connection: sqlite3.Connection, word: str, attribute: str) -> set[str]:
    rows = connection.execute(
        f"SELECT attribute FROM labels WHERE {_LABELS_OF_WORD}"
        f" UNION SELECT attribute FROM relations WHERE {_RELATIONS_OF_WORD}",
        {"word": word, "attribute": attribute},
    )
    return {name for (name,) in rows}


def _rename(connection: sqlite3.Connection, edit: Edit) -> None:
    check_name("word", edit.other)
    old, new = (_attributes_of(connection, w, edit.attribute) for w in (edit.word, edit.other))
    if edit.operation is Operation.RENAME and old & new:
        raise Refusal(f"{edit.other} is already a word; merge the two instead")
    if edit.operation is Operation.MERGE and not old & new:
        raise Refusal(f"{edit.other} is not a known word for the same attribute as {edit.word}")
    for attribute in old & new or old:
        for table, column in (("labels", "word"), ("relations", "word"), ("relations", "other")):
            connection.execute(
                f"UPDATE {table} SET {column} = ? WHERE {column} = ? AND attribute = ?",
                (edit.other, edit.word, attribute),
            )
    connection.execute("DELETE FROM relations WHERE word = other")


def _relate(connection: sqlite3.Connection, edit: Edit, now: float) -> list[str]:
    if edit.word == edit.other:
        raise Refusal(f"{edit.word} and {edit.other} are the same word")
    first, second = (_attributes_of(connection, w, "") for w in (edit.word, edit.other))
    attributes = {edit.attribute} if edit.attribute else first & second or first | second
    if len(attributes) != 1:
        raise Refusal(f"it is not clear which attribute {edit.word} and {edit.other} both name")
    relation = Relation(
        attributes.pop(), edit.word, edit.other, edit.operation is Operation.SAME_AS
    )
    known = [r for r in read_relations(connection) if r.attribute == relation.attribute]
    if not relation.same and relation.word in _broader_words(relation.other, known):
        raise Refusal(f"{edit.other} is already a kind of {edit.word}")
    if relation not in known:
        insert(connection, Record(edit.id, edit.tutor, now, relation=relation))
    return [edit.word, edit.other]


def _broader_words(word: str, relations: list[Relation]) -> set[str]:
    found = {word}
    while more := {r.other for r in relations if r.word in found and not r.same} - found:
        found |= more
    return found


def _drop_unused(connection: sqlite3.Connection) -> None:
    connection.execute(
        "DELETE FROM lessons WHERE number NOT IN (SELECT lesson FROM labels)"
        " AND number NOT IN (SELECT lesson FROM relations)"
    )
    connection.execute(
        "DELETE FROM views WHERE NOT EXISTS (SELECT 1 FROM lessons WHERE view = views.number)"
    )
