"""Forget, rename, merge and relate words, and undo and redo any change."""

from collections.abc import Sequence
from dataclasses import replace

from colour_learner.attributes import attribute_named
from colour_learner.errors import Refusal
from colour_learner.memory.events import PURGED, Author, Event, Intake, write_event
from colour_learner.memory.history import History, describe
from colour_learner.memory.records import LabelRow, Record, check_name
from colour_learner.memory.replay import RENAMINGS, StandingStatements
from colour_learner.memory.store import Memory, as_latest, first_request
from colour_learner.memory.transcript import reach_last_line
from colour_learner.values import Change, Edit, Operation, Relation

_NOT_THEIRS = "a visitor cannot change what others taught"


def apply_edit(
    memory: Memory, edit: Edit, now: float, namespace: str = "/", only_own: bool = False
) -> Change | None:
    """Make an edit, and return the change that it made, undid or redid, or None if none.

    With `only_own`, it refuses to change what another tutor taught.
    """
    if edit.attribute:
        attribute_named(edit.attribute)
    if edit.tutor:
        check_name("tutor's name", edit.tutor)
    author = Author(edit.tutor, namespace)
    if edit.operation in (Operation.UNDO, Operation.REDO):
        return _undo_or_redo(memory, edit, now, author, only_own)
    with memory.changing() as (connection, history):
        if not first_request(connection, edit.id):
            return None
        standing = history.standing
        if edit.operation in (Operation.KIND_OF, Operation.SAME_AS):
            if only_own and all(_others_taught(standing, w, edit) for w in (edit.word, edit.other)):
                raise Refusal(_NOT_THEIRS)
            return _relate(memory, edit, now, author)
        event = Event(0, edit.operation, *author, now, edit.word, edit.other, edit.attribute)
        scope = standing.scope(event)
        if only_own and any(statement.tutor != edit.tutor for statement in scope):
            raise Refusal(_NOT_THEIRS)
        if not scope:
            return None
        if edit.operation in RENAMINGS:
            event.attribute = _attribute_to_rename(standing, edit)
        event.time = history.next_time(now)
        write_event(connection, event)
        history.append(event)
        return describe(event)


def _undo_or_redo(
    memory: Memory, edit: Edit, now: float, author: Author, only_own: bool
) -> Change | None:
    """Mark an event as undone or redone, and replay the history."""
    with memory.changing() as (connection, history):
        if not first_request(connection, edit.id):
            return None
        event = _event_to_undo_or_redo(history, edit, author)
        if event is None:
            return None
        if only_own and event.tutor != author.tutor:
            raise Refusal(_NOT_THEIRS)
        if event.operation != PURGED:
            if edit.operation is Operation.UNDO:
                event.undone_at = history.next_time(now)
            else:
                event.undone_at, event.redone_at = None, history.next_time(now)
                reach_last_line(connection, event.number)
            connection.execute(
                "UPDATE events SET undone_at = ?, redone_at = ? WHERE number = ?",
                (event.undone_at, event.redone_at, event.number),
            )
            history.replay(event)
            return describe(event)
        connection.execute("DELETE FROM events WHERE number = ?", (event.number,))
        history.events.remove(event)
    raise Refusal(
        "that change has been purged, so it cannot be undone; "
        "undo again to take back the one before it"
    )


def _event_to_undo_or_redo(history: History, edit: Edit, author: Author) -> Event | None:
    undoes = edit.operation is Operation.UNDO
    if not edit.other:
        return history.to_undo(author) if undoes else history.to_redo(author)
    event = history.numbered(edit.other)
    if event is None:
        raise Refusal(f"the history has no change {edit.other}")
    if undoes != (event.undone_at is None):
        raise Refusal(f"change {edit.other} is {'already' if undoes else 'not'} undone")
    return event


def _others_taught(standing: StandingStatements, word: str, edit: Edit) -> bool:
    return any(
        statement.tutor != edit.tutor and isinstance(statement.said, LabelRow)
        for statement in standing.about(word)
    )


def _attributes_of(standing: StandingStatements, word: str, attribute: str = "") -> set[str]:
    return {statement.said.attribute for statement in standing.about(word, attribute)}


def _attribute_to_rename(standing: StandingStatements, edit: Edit) -> str:
    """Find the attribute that a rename or merge is about, or "" for all that have the word.

    It refuses a new name that does not suit the operation.
    """
    check_name("word", edit.other)
    old, new = (_attributes_of(standing, word, edit.attribute) for word in (edit.word, edit.other))
    if edit.word == edit.other:
        raise Refusal(f"{edit.word} and {edit.other} are the same word")
    if edit.operation is Operation.RENAME and old & new:
        raise Refusal(f"{edit.other} is already a word; merge the two instead")
    if edit.operation is Operation.MERGE and not old & new:
        raise Refusal(f"{edit.other} is not a known word for the same attribute as {edit.word}")
    attributes = old & new or old
    return attributes.pop() if len(attributes) == 1 else ""


def _relate(memory: Memory, edit: Edit, now: float, author: Author) -> Change:
    """Store that one word is a kind of another or means it, refusing a cycle."""
    if edit.word == edit.other:
        raise Refusal(f"{edit.word} and {edit.other} are the same word")
    history = memory.history()
    first, second = (_attributes_of(history.standing, word) for word in (edit.word, edit.other))
    attributes = {edit.attribute} if edit.attribute else first & second or first | second
    if len(attributes) != 1:
        raise Refusal(f"it is not clear which attribute {edit.word} and {edit.other} both name")
    relation = Relation(
        attributes.pop(), edit.word, edit.other, edit.operation is Operation.SAME_AS
    )
    known = [each for each in memory.taught()[1] if each.attribute == relation.attribute]
    if not relation.same and relation.word in _broader_words(relation.other, known):
        raise Refusal(f"{edit.other} is already a kind of {edit.word}")
    if relation not in known:
        record = as_latest(Record(edit.id, edit.tutor, now, relation=relation), history)
        memory.merge([record], Intake.TEACH, author, now)
    change = describe(Event(0, edit.operation, *author, now, edit.word, edit.other))
    return replace(change, words=(edit.word, edit.other))


def _broader_words(word: str, relations: Sequence[Relation]) -> set[str]:
    found = {word}
    while more := {r.other for r in relations if r.word in found and not r.same} - found:
        found |= more
    return found
