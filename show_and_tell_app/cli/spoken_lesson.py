"""The simulated tutor teaches the in-process robot aloud."""

import time
from contextlib import closing
from typing import Any

from colour_learner.errors import Refusal
from colour_learner.values import Scene
from show_and_tell_app.cli.voice import Voice, listening, to_stderr
from show_and_tell_app.components.robot import Robot
from show_and_tell_app.components.simulated_tutor import SimulatedLesson
from show_and_tell_app.components.speech_settings import SpeechState
from show_and_tell_app.components.tutor_voice import TutorVoice

POLL_SECONDS = 0.02


def spoken_lesson(
    robot: Robot, lesson: SimulatedLesson[Any], voice: Voice, tutor_speaker: str = ""
) -> None:
    """Run a simulated lesson through the air: the tutor speaks, and the robot has to hear it."""
    speech_in = voice.speech_in
    while speech_in and speech_in.status.condition is SpeechState.STARTING:
        time.sleep(POLL_SECONDS)
    if speech_in is None or speech_in.status.condition is SpeechState.BROKEN:
        raise Refusal("a spoken lesson needs a microphone and a recogniser")
    with closing(TutorVoice(tutor_speaker, to_stderr)) as tutor:
        voice.speaking_listeners.append(tutor.set_robot_speaking)
        with listening(robot, robot.turn_listeners, tutor.follow):
            move: Any = lesson.next_exhibit()
            while move is not None and not lesson.testing:
                if isinstance(move, str):
                    tutor.say(move)
                else:
                    robot.show(move.thing)
                while (turn := tutor.next_turn(time.monotonic())) is None:
                    time.sleep(POLL_SECONDS)
                move = lesson.follow(turn, robot.learner.scene or Scene())
    # Nobody answers during the test, so it is not said aloud.
    voice.speech_out.close()
    while move is not None:
        move = lesson.follow(robot.show(move.thing), robot.learner.scene or Scene())
