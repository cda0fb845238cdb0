"""Vosk with a real model. It is a Korean one, so this tests the use of Vosk, and no English."""

import socket

import numpy as np
import pytest

from colour_learner.errors import Refusal
from dialogue_manager.speech.audio import RATE
from dialogue_manager.speech.listener import Listener, transcribe
from dialogue_manager.speech.loading import load_recogniser
from support.sound import korean_vosk_model, silence, spoken

pytestmark = pytest.mark.usefixtures("no_vosk_models")

PHRASE = "하나 둘 셋"


@pytest.fixture(scope="module")
def vosk(tmp_path_factory):
    return load_recogniser("vosk", tmp_path_factory.mktemp("none"), str(korean_vosk_model()))


def test_a_stream_is_cut_into_utterances_and_noise_gives_none(vosk):
    speech = spoken(PHRASE, "ko")
    noise = np.random.default_rng(0).normal(0, 0.1, 2 * RATE).astype(np.float32)
    stream = np.concatenate([silence(1), speech, silence(1), noise, silence(1), speech, silence(1)])
    first, second = Listener(vosk, pause=0.55).feed(stream, 0.0)
    assert first.onset == pytest.approx(1, abs=0.1)
    for heard in (first, second):
        assert heard.transcription.text
        assert 0 < heard.transcription.confidence <= 1


def test_a_taught_word_that_its_lexicon_lacks_is_matched_by_sound(vosk):
    speech = spoken(PHRASE, "ko")
    unlisted = transcribe(vosk, speech).text.replace(" ", "") + "우"
    assert transcribe(vosk, speech, [unlisted, "red"]).text == unlisted


def test_it_leans_towards_taught_words(vosk):
    speech, runner_up = spoken(PHRASE, "ko"), "노스"
    assert runner_up not in transcribe(vosk, speech).text.split()
    assert runner_up in transcribe(vosk, speech, [runner_up]).text.split()


def test_a_model_is_found_by_name_or_else_refused_without_going_online(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("it went online"))
    shelf = tmp_path / ".cache" / "vosk"
    shelf.mkdir(parents=True)
    (shelf / "vosk-model-small-ko-0.22").symlink_to(korean_vosk_model())
    assert "ko-0.22" in load_recogniser("auto", tmp_path, "vosk-model-small-ko-0.22").name
    with pytest.raises(Refusal, match="no Vosk model at vosk-model-absent"):
        load_recogniser("vosk", tmp_path, "vosk-model-absent")
    with pytest.raises(Refusal, match=r"no Whisper model is installed.*models install"):
        load_recogniser("whisper", tmp_path)


@pytest.mark.parametrize("file", ["vosk/am/final.mdl", "whisper/model.bin"])
def test_a_damaged_model_is_refused(tmp_path, file):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text("damaged")
    with pytest.raises(Refusal, match="cannot load"):
        load_recogniser("auto", tmp_path)


@pytest.mark.models("whisper")
def test_whisper_is_preferred_unless_vosk_is_chosen(models, tmp_path):
    (tmp_path / "whisper").symlink_to(models / "whisper")
    (tmp_path / "vosk-model-small-en-us-0.15").symlink_to(korean_vosk_model())
    assert load_recogniser("auto", tmp_path).name.startswith("Whisper")
    assert load_recogniser("vosk", tmp_path).name.startswith("Vosk")
