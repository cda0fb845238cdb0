"""`teach --json`: one line in, one line out."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from colour_learner.errors import Refusal
from dialogue_manager.acts import Act, Turn
from show_and_tell_app.cli.terminal import LONGEST_LINE
from show_and_tell_app.components.robot import Robot

_EXPECTED = 'expected {"show": "photo.jpg"} or {"say": "a sentence"}'


class JsonLesson:
    """A turn that no line asked for, as when a camera sees something, is marked `unprompted`."""

    def __init__(self, robot: Robot, write: Callable[[dict[str, Any]], None]) -> None:
        self._robot = robot
        self._write = write
        self._reply: list[Turn] | None = None
        robot.turn_listeners.append(self._on_turn)

    def answer(self, line: str) -> None:
        with self._robot.lock:
            turns = self._reply = []
            try:
                verb, value = _request(line)
                if verb == "show":
                    self._robot.show(Path(value))
                else:
                    self._robot.hear_typed(value)
            except Refusal as error:
                turns.append(Turn("", text=f"I cannot use that line: {error}.", error=str(error)))
            self._reply = None
            self._write(_turns_json(turns))

    def _on_turn(self, turn: Turn) -> None:
        if self._reply is None:
            self._write(_turns_json([turn]) | {"unprompted": True})
        else:
            self._reply.append(turn)


def _turns_json(turns: Sequence[Turn]) -> dict[str, Any]:
    """There are two when "next" brings another photo."""
    reply = {
        "heard": [_act_json(act) for turn in turns for act in turn.heard],
        "acts": [_act_json(act) for turn in turns for act in turn.acts],
        "text": " ".join(turn.text for turn in turns if turn.text),
    }
    error = next((turn.error for turn in turns if turn.error), None)
    return reply | ({"error": error} if error else {})


def _act_json(act: Act) -> dict[str, str | None]:
    entry = {"act": act.act, "attribute": act.attribute, "word": act.word}
    return entry | ({"other": act.other} if act.other else {})


def _request(line: str) -> tuple[str, str]:
    if len(line) >= LONGEST_LINE:
        raise Refusal(f"it is over the limit of {LONGEST_LINE} characters")
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"it is not valid JSON ({error})") from error
    verbs = [verb for verb in ("show", "say") if isinstance(entry, dict) and verb in entry]
    if len(verbs) != 1:
        raise Refusal(_EXPECTED)
    value = entry[verbs[0]]
    if not isinstance(value, str):
        raise Refusal(f'the value of "{verbs[0]}" must be a string')
    return verbs[0], value
