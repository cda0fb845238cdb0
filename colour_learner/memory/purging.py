"""Destroy what was forgotten or undone. Nothing else ever deletes a lesson."""

import sqlite3
from collections.abc import Iterable
from contextlib import ExitStack

from colour_learner.errors import Refusal
from colour_learner.memory.events import PURGED, Event, Intake, Statement, words_in
from colour_learner.memory.history import History
from colour_learner.memory.records import LabelRow
from colour_learner.memory.replay import RENAMINGS
from colour_learner.memory.store import Memory
from colour_learner.memory.transcript import purge_transcript
from colour_learner.values import Operation

KEPT_DAYS = 30
"""For how long a forgetting or an undo can be taken back before it is purged."""
REMOVALS = frozenset(
    {
        *(Operation.FORGET, Operation.FORGET_ALL, Operation.FORGET_TUTOR),
        *(Operation.FORGET_EXAMPLE, Operation.FORGET_RELATION, Intake.RESTORE),
    }
)


def purgeable(history: History) -> list[Event]:
    """List the events that keep something in the file which no longer stands."""
    return [e for e in history.events if e.undone_at is not None or e.operation in REMOVALS]


def kept_until(event: Event) -> float:
    return event.last_touched + KEPT_DAYS * 24 * 3600


def purge(memory: Memory, number: str = "") -> int:
    """Destroy all that does not stand, or what one change removed. Return how many changes."""
    with memory.changing() as (_, history):
        events = purgeable(history)
        if number:
            chosen = history.numbered(number)
            if chosen is None or chosen not in events:
                raise Refusal(f"change {number} has nothing to purge")
            names = _names(history, chosen.word) if chosen.operation == Operation.FORGET else set()
            events = [event for event in events if event is chosen or _undone_about(event, names)]
        _destroy(memory, events)
        return len(events)


def expire(memory: Memory, now: float) -> bool:
    """Purge what has been kept for `KEPT_DAYS`, and return whether there was any."""

    def overdue() -> list[Event]:
        return [event for event in purgeable(memory.history()) if kept_until(event) < now]

    if not overdue():
        return False
    with memory.changing():
        _destroy(memory, overdue())
    return True


def _names(history: History, word: str) -> set[str]:
    """Collect the word, and those that were renamed to it or merged into it."""
    names = {word}
    for event in reversed(history.events):
        if event.operation in RENAMINGS and event.undone_at is None and event.other in names:
            names.add(event.word)
    return names


def _undone_about(event: Event, names: set[str]) -> bool:
    """Tell whether an event is undone, and would keep one of the names in the file."""
    said = event.added if event.operation == Intake.TEACH else ()
    words = {event.word, event.other}.union(*(words_in(each.said) for each in said))
    return event.undone_at is not None and not names.isdisjoint(words)


def _destroy(memory: Memory, events: list[Event]) -> None:
    """Delete what these events removed or took back, with its pictures and transcript lines."""
    with memory.changing() as (connection, history), ExitStack() as afterwards:
        afterwards.callback(memory.drop_history)
        removals = [event for event in events if event.undone_at is None]
        removed = [statement for event in removals for statement in event.changed]
        _delete(connection, [*removed, *_muted_beside(history, removed)])
        _delete_events(connection, (event for event in events if event.undone_at is not None))
        connection.execute(
            "DELETE FROM lessons WHERE number NOT IN (SELECT lesson FROM labels)"
            " AND number NOT IN (SELECT lesson FROM relations)"
        )
        purge_transcript(connection, history, {event.number for event in removals})
        connection.executemany(
            "UPDATE events SET operation = ?, word = '', other = '' WHERE number = ?",
            [
                (Intake.IMPORT if e.operation == Intake.RESTORE else PURGED, e.number)
                for e in removals
            ],
        )
        memory.drop_history()
        _delete_events(connection, filter(_is_spent, memory.history().events))
        connection.execute(
            "DELETE FROM events WHERE operation = :purged"
            " AND tutor NOT IN (SELECT tutor FROM events WHERE operation != :purged)",
            {"purged": PURGED},
        )
        memory.drop_unused_views()


def _muted_beside(history: History, removed: list[Statement]) -> Iterable[Statement]:
    """Find denials that a merge muted, which would count again once these labels were gone."""

    def place(statement: Statement) -> tuple[str, ...] | None:
        return statement.said[:2] if isinstance(statement.said, LabelRow) else None

    places, standing = set(map(place, removed)) - {None}, history.standing
    muted = (standing.statements[key] for key in standing.muted)
    return [statement for statement in muted if place(statement) in places]


def _is_spent(event: Event) -> bool:
    """Tell whether all that an event taught or renamed has been purged."""
    if event.operation in RENAMINGS:
        return event.undone_at is None and not event.changed
    return not event.added and event.operation not in (*REMOVALS, PURGED)


def _delete(connection: sqlite3.Connection, statements: list[Statement]) -> None:
    places = [(statement.row, statement.position) for statement in statements]
    connection.executemany("DELETE FROM labels WHERE lesson = ? AND position = ?", places)
    connection.executemany("DELETE FROM relations WHERE lesson = ? AND ? < 0", places)


def _delete_events(connection: sqlite3.Connection, events: Iterable[Event]) -> None:
    connection.executemany("DELETE FROM events WHERE number = ?", [(e.number,) for e in events])
