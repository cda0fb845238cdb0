"""The parts against a real sound server."""

import os
import queue
import signal
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pytest

from colour_learner.errors import Refusal
from dialogue_manager.speech import speaker
from dialogue_manager.speech.audio import RATE
from dialogue_manager.speech.microphone import Microphone
from dialogue_manager.speech.synthesis import AUDIBLE, Synthesiser
from show_and_tell_app.cli.doctor_checks import check_microphone, check_speaker
from show_and_tell_app.components import speech_out
from show_and_tell_app.components.speech_in import SpeechIn
from show_and_tell_app.components.speech_out import SpeechOut
from show_and_tell_app.components.speech_settings import (
    HearingSettings,
    SpeakingSettings,
    SpeechState,
)
from show_and_tell_app.ids import new_id
from support.sound import PATIENCE, SPEAKER, korean_vosk_model, silence, spoken, until


def take(events):
    return events.get(timeout=PATIENCE)


def becomes(part, condition):
    return until(lambda: part.status.condition is condition)


@contextmanager
def speaking(**settings):
    states, problems = queue.SimpleQueue(), queue.SimpleQueue()
    with closing(SpeechOut(SpeakingSettings(**settings), states.put, problems.put)) as part:
        yield part, states, problems


@pytest.fixture
def said(monkeypatch):
    """The sentences that the real speaker has finished."""
    sentences, say = [], speaker.Speaker.say
    monkeypatch.setattr(speaker.Speaker, "say", lambda s, t: (say(s, t), sentences.append(t)))
    return sentences


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (44100, 2)])
def test_any_microphone_is_found_by_name_and_gives_the_same_sound(room, rate, channels):
    room.unplug("microphone")
    room.plug_in_microphone(rate, channels)
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(RATE // 2) / RATE)
    with closing(Microphone("podcast")) as microphone:
        assert microphone.wait_until_open() == "desk_mic"
        room.play(tone)
        blocks = []
        while sum(len(block) for block in blocks) < RATE // 4:
            if (block := microphone.read()[0]).std() > 0.1:
                blocks.append(block)
    assert np.abs(np.fft.rfft(np.concatenate(blocks), RATE)).argmax() == pytest.approx(440, abs=8)


def test_an_unplugged_microphone_is_reported_once_and_heard_again_when_it_is_back(room):
    heard, problems = queue.SimpleQueue(), queue.SimpleQueue()
    settings = HearingSettings(speech_model=str(korean_vosk_model()))
    with closing(SpeechIn(settings, Path("none"), heard.put, problems.put, new_id)) as part:
        part.start()
        becomes(part, SpeechState.FINE)
        room.unplug("microphone")
        assert "microphone" in take(problems)
        until(lambda: "there is no microphone" in part.status.detail)
        assert part.status.condition is SpeechState.BROKEN

        room.plug_in_microphone(16000, 2)
        becomes(part, SpeechState.FINE)
        before = time.monotonic()
        room.play(np.concatenate([silence(0.3), spoken("하나 둘 셋", "ko")]))
        utterance = take(heard)
    assert utterance.text
    assert before < utterance.onset < time.monotonic()
    assert problems.empty()


def test_sentences_are_all_said_in_order_and_reach_the_speaker(room, said):
    with closing(Microphone("")) as microphone, speaking() as (part, states, problems):
        microphone.wait_until_open()
        for text in ("One.", "...", "Two <b> & --help", "Three."):
            part.say(text)
        until(lambda: microphone.read()[0].std() > 0.02)
        while take(states):
            pass
    assert said == ["One.", "Two <b> & --help", "Three."]
    assert problems.empty()


def test_the_last_word_is_played_to_its_end(room):
    text, settings = "The shape is cone.", SpeakingSettings()
    samples, rate = Synthesiser(settings.accent, settings.words_per_minute).synthesise(text)
    with closing(Microphone("")) as microphone, speaking() as (part, states, _):
        microphone.wait_until_open()

        def seconds_heard():
            part.say(text)
            assert [take(states), take(states)] == [True, False]
            later, blocks = time.monotonic() + 0.5, []
            while (block := microphone.read())[1] < later:
                blocks.append(block[0])
            return np.ptp(np.flatnonzero(np.abs(np.concatenate(blocks)) > AUDIBLE)) / RATE

        # Closing too soon would cut every saying. A machine that stalls may cut or stretch one.
        assert np.median([seconds_heard() for _ in range(3)]) > len(samples) / rate - 0.05


def test_what_has_gone_stale_is_dropped_but_never_the_newest(room, said):
    with speaking(stale_after=0.3) as (part, states, _):
        part.say("This takes a while.")
        assert take(states)
        part.say("Old news.")
        part.say("Newest.")
        while take(states):
            pass
    assert said == ["This takes a while.", "Newest."]


def test_the_robot_waits_for_the_tutor_to_finish(room, monkeypatch):
    monkeypatch.setattr(speech_out, "LONGEST_WAIT_TO_SPEAK", PATIENCE)
    with speaking() as (part, states, _):
        becomes(part, SpeechState.FINE)
        part.set_hearing(True)
        part.say("Yes.")
        with pytest.raises(queue.Empty):
            states.get(timeout=0.3)
        part.set_hearing(False)
        assert take(states)


def test_a_missing_speaker_is_reported_and_used_once_it_is_there(room, said):
    room.unplug("microphone")
    room.unplug("speaker")
    with speaking() as (part, _, problems):
        assert "there is no speaker" in take(problems)
        assert part.status.condition is SpeechState.BROKEN
        room.plug_in_speaker()
        part.say("Back.")
        until(lambda: said)
        assert part.status.condition is SpeechState.FINE


def test_a_voice_that_hangs_is_replaced(room, said, monkeypatch):
    with speaking() as (part, states, problems):
        becomes(part, SpeechState.FINE)
        children = ["ps", "--ppid", str(os.getpid()), "-ww", "-o", "pid=,args="]
        listing = subprocess.check_output(children, text=True).splitlines()
        (voice,) = [int(line.split()[0]) for line in listing if "speech.playback" in line]
        os.kill(voice, signal.SIGSTOP)
        with monkeypatch.context() as impatient:
            impatient.setattr(speaker, "START_UP", 0.2)
            part.say("Lost.")
            assert "stopped responding" in take(problems)
        assert [take(states), take(states)] == [True, False]
        part.say("Found.")
        assert until(lambda: said) == ["Found."]


def test_the_checks_name_the_device_or_say_how_to_mend_it(room):
    assert check_speaker(SpeakingSettings(speaker="ROOM")) == SPEAKER
    with pytest.raises(Refusal, match="no voice named 'nonesuch'"):
        check_speaker(SpeakingSettings(accent="nonesuch"))
    with pytest.raises(Refusal, match=r"no microphone named 'headset'.*desk_mic"):
        check_microphone(HearingSettings(microphone="headset"))
    with pytest.raises(Refusal, match="pure silence"):
        check_microphone(HearingSettings())
