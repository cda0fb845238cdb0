"""Turn-taking, with real voice detection. The recogniser is scripted, to show what reaches it."""

import numpy as np
import pytest

from dialogue_manager.speech.audio import RATE, read_audio
from dialogue_manager.speech.listener import LONGEST_UTTERANCE, Listener
from dialogue_manager.speech.listening_gate import INVITATION, LONGEST_SPEECH, ListeningGate
from dialogue_manager.speech.recogniser import Transcription
from show_and_tell_app.ids import new_id
from support.sound import silence, spoken

BLOCK = 500


class Script:
    name = "script"

    def __init__(self, texts):
        self.texts = list(texts)
        self.seconds = []

    def begin(self, words):
        self.seconds.append(0)
        return self

    def feed(self, samples):
        self.seconds[-1] += len(samples) / RATE

    def anticipate(self):
        pass

    def finish(self):
        return Transcription(self.texts.pop(0) if self.texts else "something", 0.9)


class Stage:
    def __init__(self, *texts, **settings):
        self.script = Script(texts)
        self.ear = ListeningGate(Listener(self.script, pause=0.55), new_id, **settings)
        self.now = 100.0
        self.heard = []

    def play(self, *sounds):
        samples = np.concatenate(sounds)
        for at in range(0, len(samples), BLOCK):
            self.heard += self.ear.feed(samples[at : at + BLOCK], self.now + at / RATE)
        self.now += len(samples) / RATE

    def sentence(self):
        self.play(spoken("This is a red cube."), silence(1))

    def do(self, event, *state):
        self.heard += getattr(self.ear, event)(*state, self.now)

    def robot_says(self, text):
        self.do("robot_speaks", True)
        self.play(spoken(text, "en-us"))
        self.do("robot_speaks", False)

    @property
    def texts(self):
        return [(utterance.text, utterance.addressed) for utterance in self.heard]


def test_an_utterance_is_dated_from_its_first_sound():
    stage = Stage("red")
    stage.play(silence(2))
    stage.sentence()
    (utterance,) = stage.heard
    assert utterance.onset == pytest.approx(102, abs=0.1)
    assert utterance.spoken
    assert not utterance.addressed


@pytest.mark.parametrize(("gap", "utterances"), [(0.3, 1), (1.0, 2)])
def test_only_a_long_pause_ends_a_sentence(gap, utterances):
    stage = Stage()
    stage.play(spoken("A green"), silence(gap), spoken("red circle"), silence(1))
    assert len(stage.heard) == utterances


def test_noise_never_reaches_the_recogniser():
    random = np.random.default_rng(0)
    seconds = np.arange(3 * RATE) / RATE
    hiss = random.normal(0, 0.1, len(seconds))
    knocks = hiss * 5 * np.exp(-60 * (seconds % 0.4))
    rumble = np.convolve(hiss, np.ones(80) / 10, "same")
    beeps = 0.3 * np.sin(2 * np.pi * 880 * seconds) * (seconds % 0.5 < 0.2)
    hum = 0.2 * np.sign(np.sin(2 * np.pi * 50 * seconds))
    stage = Stage()
    for noise in (hiss, knocks, rumble, beeps, hum):
        stage.play(silence(0.5), noise.astype(np.float32))
    assert stage.script.seconds == []


def test_real_noise_never_reaches_the_recogniser_even_when_it_starts_suddenly(data):
    for path in (data / "speech_yes_no" / "_silence_").iterdir():
        for lead_in in (0, 0.256):
            stage = Stage()
            stage.play(silence(lead_in), read_audio(path), silence(0.3))
            assert stage.script.seconds == [], path


def test_endless_talk_is_cut_into_pieces_that_fit_the_recogniser():
    stage = Stage()
    stage.play(*[spoken("and on and on it goes")] * 30, silence(1))
    assert len(stage.heard) >= 2
    assert max(stage.script.seconds) < LONGEST_UTTERANCE + 1


def test_the_robot_hears_not_itself_but_an_answer_that_starts_at_once():
    stage = Stage("no")
    stage.robot_says("Is it a red cube?")
    stopped = stage.now
    stage.play(spoken("No."), silence(1))
    assert stage.texts == [("no", False)]
    assert stage.heard[0].onset == pytest.approx(stopped, abs=0.1)
    assert stage.script.seconds[0] < len(spoken("No.")) / RATE + 0.5


@pytest.mark.parametrize(("late", "echo"), [(0.15, 0.0), (0.6, 0.6)])
def test_the_end_of_its_own_voice_coming_late_is_not_an_answer(late, echo):
    stage = Stage(echo=echo)
    own, tail = spoken("Is it yellow?", "en-us"), int(late * RATE)
    stage.do("robot_speaks", True)
    stage.play(own[:-tail])
    stage.do("robot_speaks", False)
    stage.play(own[-tail:], silence(1))
    assert stage.heard == []


def test_a_sentence_that_the_robot_talks_over_is_doubtful():
    stage = Stage()
    stage.play(spoken("This is a light blue cube.")[:RATE])
    stage.robot_says("What is it?")
    assert [utterance.confidence < 0.5 for utterance in stage.heard] == [True]


def test_a_voice_that_dies_in_mid_sentence_does_not_leave_the_robot_deaf():
    stage = Stage()
    stage.do("robot_speaks", True)
    stage.now += LONGEST_SPEECH
    stage.sentence()
    assert len(stage.heard) == 1


def test_mute_drops_even_a_sentence_under_way():
    stage = Stage()
    stage.play(spoken("This is private"))
    stage.do("mute", True)
    stage.sentence()
    stage.do("mute", False)
    stage.play(silence(1))
    assert stage.heard == []
    stage.sentence()
    assert len(stage.heard) == 1


def test_push_to_talk_hears_only_while_pressed_and_ends_on_release():
    stage = Stage("red", push_to_talk=True)
    stage.sentence()
    assert stage.script.seconds == []
    stage.do("press", True)
    stage.play(spoken("This is red."))
    stage.do("press", False)
    assert stage.texts == [("red", True)]
    stage.sentence()
    assert len(stage.heard) == 1


def test_a_pause_with_the_button_held_does_not_end_the_sentence():
    stage = Stage(push_to_talk=True)
    stage.do("press", True)
    stage.play(spoken("This is a"), silence(1.2), spoken("cube"))
    stage.do("press", False)
    assert len(stage.heard) == 1


def test_a_key_press_is_good_for_one_sentence_and_lapses():
    stage = Stage("red", push_to_talk=True)
    stage.do("invite")
    stage.sentence()
    stage.sentence()
    stage.do("invite")
    stage.now += INVITATION
    stage.sentence()
    assert stage.texts == [("red", True)]


def test_the_wake_phrase_is_needed_and_is_left_out():
    said = ["This is red.", "Hey, Robert, this is blue.", "Hey robot!", "Green.", "Pink."]
    stage = Stage(*said, wake_phrase="hey robot")
    for _ in said:
        stage.sentence()
    assert stage.texts == [("this is blue.", True), ("Green.", True)]


def test_the_answer_to_the_robots_reply_needs_no_wake_phrase():
    stage = Stage("Red.", "Hey robot, it is blue.", "Yes.", "No.", wake_phrase="hey robot")
    stage.robot_says("What is it?")
    stage.sentence()
    stage.sentence()
    stage.robot_says("Is it a cube?")
    stage.sentence()
    stage.sentence()
    assert stage.texts == [("it is blue.", True), ("Yes.", False)]


def test_the_start_of_its_own_voice_coming_before_the_news_is_not_an_utterance():
    stage = Stage()
    stage.play(silence(1), spoken("Yellow", "en-us")[: RATE // 5])
    stage.robot_says("is its colour.")
    stage.play(silence(1))
    assert stage.heard == []
