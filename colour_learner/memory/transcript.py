"""The page's transcript. It is kept in the memory file, so that forgetting reaches it too."""

import re
import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass, fields

from colour_learner.memory.store import Memory
from colour_learner.values import Edit, Operation

BLANK = "[forgotten]"
MOST_LINES = 20_000
LINES_AT_ONCE = 500

_TEXTS = ("tutor", "understood", "robot", "error")


@dataclass(frozen=True)
class Line:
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


_COLUMNS = ", ".join(spec.name for spec in fields(Line))


def append_lines(memory: Memory, lines: Iterable[Line], forgotten: Collection[str]) -> None:
    """`forgotten` holds the words that these very lines asked the robot to forget."""
    with memory.writing() as connection:
        connection.executemany(
            f"INSERT OR IGNORE INTO transcript ({_COLUMNS})"
            f" VALUES ({', '.join('?' * len(fields(Line)))})",
            map(astuple, lines),
        )
        # A tenth goes at once, because each cut makes the page read all the rest again.
        connection.execute(
            "DELETE FROM transcript WHERE (SELECT count(*) FROM transcript) > :most AND number NOT"
            " IN (SELECT number FROM transcript ORDER BY number DESC LIMIT :most * 9 / 10)",
            {"most": MOST_LINES},
        )
        for word in forgotten:
            _blank(connection, word)


def read_lines(memory: Memory, edition: str, start: int) -> tuple[str, list[Line]]:
    """The edition, and the next lines from `start` on, or from the first if the edition is new.

    Adding lines keeps the edition; any other change makes a new one.
    """
    with memory.reading() as connection:
        (current,) = connection.execute(
            "SELECT coalesce((SELECT id FROM transcript ORDER BY number) || ' ' || sum(blankings),"
            " '') FROM transcript"
        ).fetchone()
        rows = connection.execute(
            f"SELECT {_COLUMNS} FROM transcript ORDER BY number LIMIT ? OFFSET ?",
            (LINES_AT_ONCE, start if edition == current else 0),
        )
        return current, [Line(*row) for row in rows]


def clear_transcript(memory: Memory) -> None:
    with memory.writing() as connection:
        connection.execute("DELETE FROM transcript")


def forget_in_transcript(connection: sqlite3.Connection, edit: Edit) -> None:
    """Lines do not say who spoke, so all go when a tutor is forgotten."""
    if edit.operation in (Operation.FORGET_ALL, Operation.FORGET_TUTOR):
        connection.execute("DELETE FROM transcript")
    elif edit.operation is Operation.FORGET:
        _blank(connection, edit.word)


def _blank(connection: sqlite3.Connection, word: str) -> None:
    if not word.strip():
        return
    spelt = r"[\s-]+".join(map(re.escape, word.split())).replace("'", "['\u2019]")
    pattern = re.compile(rf"{re.escape(BLANK)}|(?<!\w){spelt}(?:e?s)?(?!\w)", re.IGNORECASE)
    rows = connection.execute(f"SELECT number, {', '.join(_TEXTS)} FROM transcript").fetchall()
    for number, *texts in rows:
        blanked = [pattern.sub(BLANK, text) for text in texts]
        if blanked != texts:
            connection.execute(
                f"UPDATE transcript SET {' = ?, '.join(_TEXTS)} = ?, blankings = blankings + 1"
                " WHERE number = ?",
                (*blanked, number),
            )
