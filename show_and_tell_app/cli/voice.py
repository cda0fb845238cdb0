"""Hearing and speaking for the robot that runs in one process."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

from colour_learner.errors import Refusal
from dialogue_manager.acts import Turn, Utterance
from show_and_tell_app.components.robot import Robot
from show_and_tell_app.components.speech_in import SpeechIn
from show_and_tell_app.components.speech_out import SpeechOut
from show_and_tell_app.components.speech_settings import HearingSettings, SpeakingSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder

LAST_WORDS = 5.0
"""Seconds in which the robot may finish its sentence when a lesson ends of itself."""


@dataclass
class Voice:
    speech_out: SpeechOut
    speech_in: SpeechIn | None = None
    """None if there is no recogniser."""
    speaking_listeners: list[Callable[[bool], None]] = field(default_factory=list)
    push_to_talk: bool = False

    def obey(self, line: str) -> bool:
        """Act on a typed line if it works the microphone, and say whether it did."""
        if self.speech_in is None:
            return False
        if line in ("/mute", "/unmute"):
            self.speech_in.set_muted(line == "/mute")
        elif line == "/talk" or (self.push_to_talk and not line):
            self.speech_in.listen_once()
        else:
            return False
        return True


def to_stderr(message: str) -> None:
    print(f"[voice] {message}", file=sys.stderr, flush=True)


@contextmanager
def voice(
    robot: Robot,
    hearing: HearingSettings,
    speaking: SpeakingSettings,
    report: Callable[[str], None] = to_stderr,
) -> Iterator[Voice]:
    """Give the robot hearing and speech for a block.

    What is missing is reported and done without.
    """

    def announce(state: bool) -> None:
        for listener in components.speaking_listeners:
            listener(state)

    def hear(utterance: Utterance) -> None:
        report(f"heard: {utterance.text}")
        robot.hear(utterance)

    def say(turn: Turn) -> None:
        if turn.text:
            components.speech_out.say(turn.text)

    def share_words(*_: object) -> None:
        if components.speech_in:
            components.speech_in.set_words(known.word for known in robot.learner.words())

    with ExitStack() as stack:
        components = Voice(stack.enter_context(closing(SpeechOut(speaking, announce, report))))
        try:
            components.speech_in = SpeechIn(
                hearing,
                models_folder(),
                hear,
                report,
                new_id,
                components.speech_out.set_hearing,
                report,
            )
        except Refusal as error:
            report(f"The robot cannot hear, but you can type: {error}")
        else:
            stack.callback(components.speech_in.close)
            components.speaking_listeners.append(components.speech_in.set_speaking)
            components.push_to_talk = hearing.push_to_talk
            components.speech_in.start()
            keys = "Press Enter before each sentence. " if hearing.push_to_talk else ""
            report(
                f"Recogniser: {components.speech_in.recogniser_name}. {keys}/mute and /unmute work."
            )
        with robot.lock:
            share_words()
        stack.enter_context(listening(robot, robot.turn_listeners, say))
        stack.enter_context(listening(robot, robot.turn_listeners, share_words))
        # A word may also be renamed or forgotten with no turn taken.
        stack.enter_context(listening(robot, robot.scene_listeners, share_words))
        yield components
        if components.speech_in:
            components.speech_in.close()
        components.speech_out.close(LAST_WORDS)


@contextmanager
def listening(robot: Robot, listeners: list[Any], listener: Callable[..., None]) -> Iterator[None]:
    """Add a listener to one of the robot's lists for the length of a block."""
    with robot.lock:
        listeners.append(listener)
    try:
        yield
    finally:
        with robot.lock:
            listeners.remove(listener)
