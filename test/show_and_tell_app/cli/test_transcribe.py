import csv
import re

import numpy as np
import pytest
import soundfile
import soxr

from dialogue_manager.speech.audio import RATE, read_audio, to_pcm
from dialogue_manager.speech.listener import transcribe
from dialogue_manager.speech.loading import load_recogniser
from dialogue_manager.speech.matching import words_of
from show_and_tell_app.components.speech_in import SpeechIn
from show_and_tell_app.components.speech_settings import HearingSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder
from show_and_tell_app.table import Table
from support.app import cli, json_lines, lesson_on, open_learner
from support.sound import korean_vosk_model, silence, spoken


def rows(folder, **wanted):
    with (folder / "labels.csv").open(newline="") as file:
        chosen = [row for row in csv.DictReader(file) if wanted.items() <= row.items()]
    return [row | {"path": folder / row["file"]} for row in chosen]


def clip(data, text, voice):
    (row,) = rows(data / "speech_synthetic", text=text, voice=voice)
    return row["path"]


@pytest.fixture
def hear(models):
    whisper = load_recogniser("whisper", models)
    return lambda path, words=(): transcribe(whisper, read_audio(path), words)


def test_with_no_recogniser_it_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    result = cli("transcribe", "--recogniser", "whisper", "a.wav")
    assert (result.returncode, result.stdout) == (1, "")
    assert re.search("models install.*alphacephei", result.stderr)


def test_each_file_gets_a_line_and_a_bad_one_does_not_stop_the_rest(tmp_path):
    quiet, bad, empty, talk = (tmp_path / f"{name}.wav" for name in "abcd")
    soundfile.write(quiet, silence(1), RATE)
    bad.write_text("not a sound")
    soundfile.write(empty, silence(0), RATE)
    soundfile.write(talk, spoken("하나 둘 셋", "ko"), RATE)
    files = [quiet, bad, empty, talk]
    result = cli("transcribe", "--json", "--speech-model", korean_vosk_model(), *files)
    lines = json_lines(result)
    assert [line["file"] for line in lines] == list(map(str, files))
    assert [bool(line["text"]) for line in lines] == [False, False, False, True]
    assert ["error" in line for line in lines] == [False, True, False, False]
    assert result.returncode == 1
    assert "Vosk" in result.stderr


@pytest.mark.models("whisper")
def test_the_memory_gives_a_made_up_word_its_spelling(models, data, tmp_path):
    learner = open_learner(tmp_path / "memory.db")
    learner.teach(lesson_on(Table(0).next(), shape="suzuli"))
    learner.memory.close()
    path = clip(data, "A red suzuli.", "cori")
    (line,) = json_lines(cli("transcribe", "--json", "--memory", tmp_path / "memory.db", path))
    assert words_of(line["text"]) == ["a", "red", "suzuli"]


@pytest.mark.models("whisper")
def test_real_speakers_yes_and_no_are_heard(hear, data):
    folder = data / "speech_yes_no"
    answers = rows(folder, label="yes")[:10] + rows(folder, label="no")[:10]
    assert sum(words_of(hear(row["path"]).text) == [row["label"]] for row in answers) >= 19


@pytest.mark.models("whisper")
@pytest.mark.parametrize("word", ["sako", "burchak", "wakaki"])
def test_a_word_said_once_is_the_same_word_from_another_speaker(hear, data, word):
    first = words_of(hear(clip(data, f"This is {word}.", "ljspeech")).text)
    assert first[:-1] == ["this", "is"]
    again = hear(clip(data, f"No, it's a {word}.", "john"), ["red", first[-1]])
    assert words_of(again.text)[-1] == first[-1]


@pytest.mark.models("whisper")
@pytest.mark.parametrize("word", ["psycho", "taco", "sucker"])
def test_a_sound_alike_is_never_taken_for_a_taught_word_without_doubt(hear, data, word):
    hearing = hear(clip(data, f"This is {word}.", "john"), ["sako"])
    assert "sako" not in hearing.text or hearing.confidence < 0.6


@pytest.mark.models("whisper")
def test_any_vocabulary_fits_the_prompt(hear, data):
    words = ["<|endoftext|>", "x" * 500, "", "빨강", *(f"thing{number}x" for number in range(300))]
    assert "square" in hear(clip(data, "No, it's a blue square.", "cori"), words).text


@pytest.mark.models("whisper")
def test_an_uploaded_clip_is_an_utterance_meant_for_the_robot(models, data):
    part = SpeechIn(HearingSettings(), models_folder(), pytest.fail, pytest.fail, new_id)
    samples = soxr.resample(read_audio(clip(data, "It's purple.", "john")), RATE, 48000)
    utterance = part.hear_clip(to_pcm(np.repeat(samples, 2)), 48000, channels=2)
    assert words_of(utterance.text) == ["it's", "purple"]
    assert utterance.spoken
    assert utterance.addressed
    assert part.hear_clip(bytes(32000), RATE) is None
