"""The page's copy of the transcript, and the plot and the download that are made from it."""

import io
import time
from asyncio import Lock, to_thread
from collections import Counter, deque
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from colour_learner.errors import Refusal
from colour_learner.memory.transcript import LINES_AT_ONCE, MOST_LINES, TranscriptLine
from dialogue_manager.acts import Turn, Utterance
from show_and_tell_app.datasets.spreadsheets import write_rows
from show_and_tell_app.ids import new_id
from show_and_tell_app.page.link import RobotLink

LINES_ON_SCREEN = 200
GUESSES_AVERAGED = 10
"""How many of the latest guesses each point of the progress plot averages."""
_MOST_POINTS = 200
_STORED_AT_ONCE = 50
_LONGEST_TEXT = 2000
_LABELLING = {"inform": "{0}: {1}", "ack": "{0}: {1}", "reject": "{0}: not {1}"}


class PageTranscript:
    """Mirrors the stored transcript, plus the lines that the memory cannot take for now."""

    def __init__(self, link: RobotLink) -> None:
        self._link = link
        self._edition = ""
        self._stored: list[TranscriptLine] = []
        self._waiting: deque[TranscriptLine] = deque(maxlen=MOST_LINES)
        self._forgotten: set[str] = set()
        self._utterances: deque[Utterance] = deque(maxlen=100)
        self._inputs: deque[str] = deque(maxlen=MOST_LINES)
        """Past input ids. A camera that comes back to an object causes another turn for the same
        one.
        """
        self._object_id = ""
        self._marks: dict[tuple[str, str], bool] = {}
        """By object and attribute, whether the robot's guess has been counted as right."""
        self._busy = Lock()

    @property
    def lines(self) -> list[TranscriptLine]:
        return [*self._stored, *self._waiting]

    @property
    def has_unstored_lines(self) -> bool:
        return bool(self._waiting)

    def heard(self, utterance: Utterance) -> None:
        self._utterances.append(utterance)

    def is_overheard(self, turn: Turn) -> bool:
        """Tell whether a turn is for talk that the robot let pass as not meant for it."""
        utterance = self.utterance_of(turn)
        meant = turn.text or (turn.heard and not turn.error) or (utterance and utterance.addressed)
        return bool(turn.tutor_text) and not meant

    def add(self, turn: Turn) -> None:
        another_object = turn.object_id not in ("", self._object_id)
        self._object_id = turn.object_id
        if turn.text or turn.tutor_text or turn.error or another_object:
            self._waiting.append(self._line(turn))
            acts = (*turn.heard, *turn.acts)
            self._forgotten |= {
                act.word for act in acts if act.act in ("forget", "redo") and act.word
            }

    async def catch_up(self) -> None:
        """Store what is waiting, and read what is new."""
        async with self._busy:
            waiting, forgotten = list(self._waiting), set(self._forgotten)
            stored: set[str] = set()
            with suppress(Refusal):
                for start in range(0, len(waiting), _STORED_AT_ONCE):
                    lines = [vars(line) for line in waiting[start : start + _STORED_AT_ONCE]]
                    await self._ask("record", lines=lines, forgotten=sorted(forgotten))
                    stored.update(line["id"] for line in lines)
                self._forgotten -= forgotten
            self._edition, self._stored = await self._read()
            while self._waiting and self._waiting[0].id in stored:
                self._waiting.popleft()

    async def clear(self) -> None:
        async with self._busy:
            await self._ask("clear_transcript")
            self._edition, self._stored = "", []
            self._waiting.clear()

    def on_screen(self) -> dict[str, Any]:
        lines = self.lines
        return {
            "lines": [vars(line) for line in lines[-LINES_ON_SCREEN:]],
            "earlier": max(0, len(lines) - LINES_ON_SCREEN),
        }

    def progress(self) -> dict[str, Any]:
        """Compute the plot of the tutor's effort against the share of recent guesses that were
        right.
        """
        effort, right, wrong = 0.0, 0, 0
        latest: list[bool] = []
        points = []
        for line in self.lines:
            effort += line.cost
            right, wrong = right + line.right_guesses, wrong + line.wrong_guesses
            for was_right, count in ((False, line.wrong_guesses), (True, line.right_guesses)):
                latest += [was_right] * count
                # A negative count takes back marks, as after an undo.
                for _ in range(min(-count, latest.count(was_right)) if count < 0 else 0):
                    del latest[-1 - latest[::-1].index(was_right)]
            if latest and (line.wrong_guesses or line.right_guesses):
                del latest[:-GUESSES_AVERAGED]
                points.append((effort, sum(latest) / len(latest)))
        return {
            "points": points[:: -(len(points) // _MOST_POINTS + 1)][::-1],
            "effort": effort,
            "right": right,
            "guesses": right + wrong,
            "averaged": GUESSES_AVERAGED,
        }

    def as_csv(self) -> bytes:
        """Write the transcript as CSV, with the byte-order mark without which Excel garbles
        accents.
        """
        header = [name for name in TranscriptLine.__annotations__ if name != "id"]
        rows = (
            [datetime.fromtimestamp(line.time, UTC).isoformat(timespec="seconds")]
            + [getattr(line, name) for name in header[1:]]
            for line in self.lines
        )
        file = io.StringIO()
        write_rows(file, header, rows)
        return file.getvalue().encode("utf-8-sig")

    async def _ask(self, question: str, **arguments: Any) -> Any:
        return await to_thread(self._link.manage, question, **arguments)

    async def _read(self) -> tuple[str, list[TranscriptLine]]:
        edition, lines = self._edition, self._stored
        while True:
            answer = await self._ask("transcript", edition=edition, start=len(lines))
            kept = lines if answer["edition"] == edition else []
            edition, lines = (
                answer["edition"],
                kept + [TranscriptLine(**line) for line in answer["lines"]],
            )
            if len(answer["lines"]) < LINES_AT_ONCE:
                return edition, lines

    def utterance_of(self, turn: Turn) -> Utterance | None:
        return next((said for said in self._utterances if said.id == turn.input_id), None)

    def _line(self, turn: Turn) -> TranscriptLine:
        """Make the transcript's line for a turn."""
        # Two pages on one robot give a turn the same id, so it is stored once.
        repeats = 0 if turn.tutor_text else self._inputs.count(turn.input_id)
        name = f"{turn.input_id or new_id()} {repeats}"
        self._inputs.append(turn.input_id)
        utterance = self.utterance_of(turn)
        said = "spoken" if utterance and utterance.spoken else "typed"
        understood = (
            _LABELLING[act.act].format(act.attribute, act.word)
            for act in turn.heard
            if act.act in _LABELLING and act.attribute and act.word
        )
        texts = (turn.tutor_text, ", ".join(understood), turn.text, turn.error)
        tutor, labels, robot, error = (
            text[:_LONGEST_TEXT].encode(errors="replace").decode() for text in texts
        )
        marks = self._count_marks(turn)
        return TranscriptLine(
            str(uuid5(NAMESPACE_OID, name)),
            time.time(),
            said if tutor else "seen",
            tutor,
            labels,
            robot,
            error,
            float(turn.cost),
            marks[True],
            marks[False],
        )

    def _count_marks(self, turn: Turn) -> Counter[bool]:
        """Count a turn's right and wrong guesses.

        One marked again, as after an undo, replaces its mark.
        """
        counts: Counter[bool] = Counter()
        for attribute, right in turn.guessed_right.items():
            if (earlier := self._marks.get((turn.object_id, attribute))) is not None:
                counts[earlier] -= 1
            self._marks[turn.object_id, attribute] = bool(right)
            counts[bool(right)] += 1
        return counts
