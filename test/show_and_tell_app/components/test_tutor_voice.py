"""When the simulated tutor speaks. The sound itself is left out."""

from unittest.mock import Mock, call

import pytest

from dialogue_manager.acts import Turn
from show_and_tell_app.components import tutor_voice
from show_and_tell_app.components.tutor_voice import GAP, PATIENCE, REPEATS, TutorVoice

QUESTION = Turn("photo", text="What colour is this?")


@pytest.fixture
def speaker(monkeypatch):
    speaker = Mock()
    monkeypatch.setattr(tutor_voice, "SpeechOut", lambda *_: speaker)
    return speaker


@pytest.fixture
def tutor(speaker):
    return TutorVoice("", print)


def test_the_tutor_answers_a_moment_after_the_robot_has_finished(tutor):
    tutor.follow(QUESTION)
    assert [tutor.next_turn(0), tutor.next_turn(1)] == [None, None]
    tutor.set_robot_speaking(True)
    assert tutor.next_turn(3) is None
    tutor.set_robot_speaking(False)
    assert tutor.next_turn(3 + GAP / 2) is None
    assert tutor.next_turn(3 + GAP * 2) == QUESTION


def test_a_robot_with_no_voice_is_answered_in_the_end(tutor):
    tutor.follow(QUESTION)
    assert [tutor.next_turn(0), tutor.next_turn(PATIENCE + 1)] == [None, QUESTION]


def test_a_sentence_that_the_robot_ignores_is_repeated_and_then_given_up(tutor, speaker):
    tutor.say("it is red.")
    tutor.follow(Turn("utterance", tutor_text="it is read"))
    turn = next(filter(None, map(tutor.next_turn, range(100))))
    assert turn == Turn("", tutor_text="it is red.")
    assert speaker.say.call_args_list == [call("it is red.")] * (1 + REPEATS)
