"""The page's transcript. It is kept in the memory file, so that forgetting reaches it too.

A forgetting hides words or lines as they are read, so it can be undone. A purge rewrites them.
"""

import re
import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import astuple, dataclass, fields, replace
from typing import Any, NamedTuple

from colour_learner.memory.events import words_in
from colour_learner.memory.history import History
from colour_learner.memory.store import Memory
from colour_learner.values import Operation

BLANK = "[forgotten]"
MOST_LINES = 20_000
"""Beyond this many lines, the oldest are dropped."""
LINES_AT_ONCE = 500
"""How many lines one read returns, which bounds the size of an answer over ROS."""

_TEXTS = ("tutor", "understood", "robot", "error")


@dataclass(frozen=True)
class TranscriptLine:
    """One turn."""

    id: str
    time: float
    kind: str
    """What began it: "typed", "spoken", or "seen" if the tutor said nothing."""
    tutor: str = ""
    understood: str = ""
    robot: str = ""
    error: str = ""
    cost: float = 0.0
    right_guesses: int = 0
    wrong_guesses: int = 0


class _Forgetting(NamedTuple):
    """An event that hides a word, or whole lines, up to `last_line`."""

    number: int
    word: str
    """Empty if whole lines are hidden.

    Lines do not say who spoke, so forgetting a tutor hides all.
    """
    last_line: int


_COLUMNS = ", ".join(spec.name for spec in fields(TranscriptLine))


def append_lines(
    memory: Memory, lines: Iterable[TranscriptLine], forgotten: Collection[str]
) -> None:
    """Store lines. `forgotten` holds the words that these very lines asked the robot to forget."""
    with memory.writing() as connection:
        connection.executemany(
            f"INSERT OR IGNORE INTO transcript ({_COLUMNS})"
            f" VALUES ({', '.join('?' * len(fields(TranscriptLine)))})",
            map(astuple, lines),
        )
        # A tenth goes at once, because each cut makes the page read all the rest again.
        connection.execute(
            "DELETE FROM transcript WHERE (SELECT count(*) FROM transcript) > :most AND number NOT"
            " IN (SELECT number FROM transcript ORDER BY number DESC LIMIT :most * 9 / 10)",
            {"most": MOST_LINES},
        )
        for word in forgotten:
            for forgetting in [each for each in _forgettings(connection) if each.word == word][-1:]:
                reach_last_line(connection, forgetting.number)


def read_lines(memory: Memory, edition: str, start: int) -> tuple[str, list[TranscriptLine]]:
    """Return the edition and the lines from `start` on, or from the first if the edition is new.

    Adding lines keeps the edition; any other change makes a new one.
    """
    with memory.reading() as connection:
        forgettings = _forgettings(connection)
        (stored,) = connection.execute(
            "SELECT coalesce((SELECT id FROM transcript ORDER BY number) || ' ' || sum(blankings),"
            " '') FROM transcript"
        ).fetchone()
        current = " ".join([stored, *(f"{each.number}:{each.last_line}" for each in forgettings)])
        rows = connection.execute(
            f"SELECT number, {_COLUMNS} FROM transcript WHERE number > ?"
            " ORDER BY number LIMIT ? OFFSET ?",
            (_last_hidden(forgettings), LINES_AT_ONCE, start if edition == current else 0),
        ).fetchall()
        blank = _blanker(memory.history(), forgettings if rows else [])
    return current, [blank(number, TranscriptLine(*row)) for number, *row in rows]


def clear_transcript(memory: Memory) -> None:
    with memory.writing() as connection:
        (last,) = connection.execute("SELECT max(number) FROM transcript").fetchone()
        _delete_lines(connection, last or 0)


def reach_last_line(connection: sqlite3.Connection, event: int) -> None:
    """Extend a forgetting to cover every line so far."""
    connection.execute(
        "UPDATE events SET last_line = (SELECT coalesce(max(number), 0) FROM transcript)"
        " WHERE number = ?",
        (event,),
    )


def purge_transcript(
    connection: sqlite3.Connection, history: History, events: Collection[int]
) -> None:
    """Destroy what these events hide."""
    forgettings = [each for each in _forgettings(connection) if each.number in events]
    _delete_lines(connection, _last_hidden(forgettings))
    blank = _blanker(history, forgettings)
    rows = connection.execute(f"SELECT number, {_COLUMNS} FROM transcript").fetchall()
    for number, *row in rows:
        line = TranscriptLine(*row)
        if (blanked := blank(number, line)) != line:
            connection.execute(
                f"UPDATE transcript SET {' = ?, '.join(_TEXTS)} = ?, blankings = blankings + 1"
                " WHERE number = ?",
                (*(getattr(blanked, name) for name in _TEXTS), number),
            )


def _forgettings(connection: sqlite3.Connection) -> list[_Forgetting]:
    rows = connection.execute(
        "SELECT number, iif(operation = ?1, word, ''), last_line FROM events"
        " WHERE operation IN (?1, ?2, ?3) AND undone_at IS NULL ORDER BY number",
        (Operation.FORGET, Operation.FORGET_ALL, Operation.FORGET_TUTOR),
    )
    return [_Forgetting(*row) for row in rows]


def _last_hidden(forgettings: Iterable[_Forgetting]) -> int:
    return max((each.last_line for each in forgettings if not each.word), default=0)


def _delete_lines(connection: sqlite3.Connection, last: int) -> None:
    connection.execute("DELETE FROM transcript WHERE number <= ?", (last,))
    # Their numbers may be used again, by lines that no earlier forgetting is about.
    connection.execute("UPDATE events SET last_line = 0 WHERE last_line BETWEEN 1 AND ?", (last,))


def _blanker(
    history: History, forgettings: Sequence[_Forgetting]
) -> Callable[[int, TranscriptLine], TranscriptLine]:
    """Make a function that blanks the forgotten words in a numbered line."""
    forgotten = sorted((each for each in forgettings if each.word), key=lambda e: -len(e.word))
    taught = (
        {word for event in history.events for each in event.added for word in words_in(each.said)}
        | {event.other for event in history.events if event.operation == Operation.RENAME}
        if forgotten
        else set()
    )
    patterns = [(each.last_line, _pattern(each.word, taught)) for each in forgotten]

    def blank_text(number: int, text: str) -> str:
        for last_line, pattern in patterns:
            if number <= last_line:
                text = pattern.sub(lambda found: found["kept"] or BLANK, text)
        return text

    def blank(number: int, line: TranscriptLine) -> TranscriptLine:
        texts: dict[str, Any] = {name: blank_text(number, getattr(line, name)) for name in _TEXTS}
        return replace(line, **texts)

    return blank


def _pattern(word: str, taught: Iterable[str]) -> re.Pattern[str]:
    """Compile a pattern for a word, whose group `kept` matches longer words
    such as "light blue".
    """
    whole = re.compile(_spellings(word), re.IGNORECASE)
    longer = [other for other in taught if whole.search(other) and not whole.fullmatch(other)]
    kept = [re.escape(BLANK), *map(_spellings, sorted(longer, key=len, reverse=True))]
    return re.compile(rf"(?P<kept>{'|'.join(kept)})|{whole.pattern}", re.IGNORECASE)


def _spellings(word: str) -> str:
    spelt = r"[\s-]+".join(map(re.escape, word.split())).replace("'", "['\u2019]")
    return rf"(?<!\w){spelt}(?:e?s)?(?!\w)"
