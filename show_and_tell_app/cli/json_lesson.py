"""`teach --json`: one line in, one line out."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from colour_learner.errors import Refusal
from colour_learner.values import Box, Scene
from dialogue_manager.acts import Act, Turn
from show_and_tell_app.cli.findings import command_json, finding_json
from show_and_tell_app.cli.terminal import LONGEST_LINE
from show_and_tell_app.components.robot import Robot
from show_and_tell_app.datasets.calibration import parse_intrinsics
from show_and_tell_app.datasets.photo_files import PhotoFile
from show_and_tell_app.knowledge.search import LEAST_CONFIDENCE

_VERBS = ("show", "say", "attend", "find")
_EXPECTED = (
    'expected {"show": "photo.jpg"}, {"say": "a sentence"}, {"attend": [x, y]} '
    'or {"find": "a phrase"}'
)
_LARGEST_COORDINATE = 1e6


class JsonLesson:
    """Answers JSON lines. A turn that no line asked for, as from a camera, is
    marked `unprompted`.
    """

    def __init__(self, robot: Robot, write: Callable[[dict[str, Any]], None]) -> None:
        self._robot = robot
        self._write = write
        self._reply: list[Turn] | None = None
        robot.turn_listeners.append(self._on_turn)

    def answer(self, line: str) -> None:
        with self._robot.lock:
            turns = self._reply = []
            try:
                found = self._carry_out(*_request(line))
            except Refusal as error:
                found = None
                turns.append(Turn("", text=f"I cannot use that line: {error}.", error=str(error)))
            self._reply = None
            self._write(found or self._turns_json(turns))

    def _carry_out(self, verb: str, entry: Mapping[str, Any]) -> dict[str, Any] | None:
        """Carry out a request. Return the reply to a search; any other is answered by its turns."""
        if verb == "find":
            return finding_json(self._robot.find(_text(entry, "find"), _least_confidence(entry)))
        if verb == "say":
            self._robot.hear_typed(_text(entry, "say"))
        elif verb == "attend":
            self._robot.attend(_target(entry["attend"]))
        else:
            depth = None if entry.get("depth") is None else Path(_text(entry, "depth"))
            lens = (
                None if entry.get("intrinsics") is None else parse_intrinsics(entry["intrinsics"])
            )
            self._robot.show(PhotoFile(Path(_text(entry, "show")), depth, lens).read)
        return None

    def _on_turn(self, turn: Turn) -> None:
        if self._reply is None:
            self._write(self._turns_json([turn]) | {"unprompted": True})
        else:
            self._reply.append(turn)

    def _turns_json(self, turns: Sequence[Turn]) -> dict[str, Any]:
        """Merge turns into one reply. There are two when "next" brings another photo."""
        scene = self._robot.learner.scene or Scene()
        about = turns[-1].object_id if turns else ""
        topic = scene.object(about or scene.topic)
        reply = {
            "heard": [_act_json(act) for turn in turns for act in turn.heard],
            "acts": [_act_json(act) for turn in turns for act in turn.acts],
            "text": " ".join(turn.text for turn in turns if turn.text),
            "topic": topic and {"id": topic.id, "box": topic.box},
        }
        error = next((turn.error for turn in turns if turn.error), None)
        command = next((turn.command for turn in turns if turn.command), None)
        return (
            reply
            | ({"error": error} if error else {})
            | ({"command": command_json(command)} if command else {})
        )


def _act_json(act: Act) -> dict[str, str | None]:
    entry = {"act": act.act, "attribute": act.attribute, "word": act.word}
    return entry | ({"other": act.other} if act.other else {})


def _request(line: str) -> tuple[str, Mapping[str, Any]]:
    if len(line) >= LONGEST_LINE:
        raise Refusal(f"it is over the limit of {LONGEST_LINE} characters")
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"it is not valid JSON ({error})") from error
    verbs = [verb for verb in _VERBS if isinstance(entry, dict) and verb in entry]
    if len(verbs) != 1:
        raise Refusal(_EXPECTED)
    return verbs[0], entry


def _text(entry: Mapping[str, Any], key: str) -> str:
    if not isinstance(entry[key], str):
        raise Refusal(f'the value of "{key}" must be a string')
    return entry[key]


def _least_confidence(entry: Mapping[str, Any]) -> float:
    value = entry.get("least_confidence")
    if value is None:
        return LEAST_CONFIDENCE
    if type(value) not in (int, float) or not 0 <= value <= 1:
        raise Refusal('the value of "least_confidence" must be a number from 0 to 1')
    return float(value)


def _target(value: Any) -> str | Box:
    """Read an object's id or a box. A point becomes a box of one pixel."""
    if isinstance(value, str):
        return value
    if not (
        isinstance(value, list)
        and len(value) in (2, 4)
        and all(type(n) in (int, float) and abs(n) < _LARGEST_COORDINATE for n in value)
    ):
        raise Refusal('the value of "attend" must be [x, y] or [x0, y0, x1, y1], in pixels')
    x, y, *far = map(math.floor, value)
    return (x, y, *far) if far else (x, y, x + 1, y + 1)
