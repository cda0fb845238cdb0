import os

import numpy as np
import pytest
import soundfile

from colour_learner.errors import Refusal
from dialogue_manager.speech.audio import RATE, decode_pcm, read_audio


def tone(rate, channels):
    wave = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    return np.repeat(wave[:, None], channels, axis=1)


def assert_is_the_tone(samples):
    assert samples.dtype == np.float32
    assert abs(len(samples) - RATE) <= 2
    assert np.abs(np.fft.rfft(samples, RATE)).argmax() == 440
    assert samples.std() == pytest.approx(0.354, abs=0.02)


@pytest.mark.parametrize(
    ("name", "rate", "channels", "subtype"),
    [
        ("a.wav", 8000, 1, "PCM_U8"),
        ("a.wav", 44100, 2, "PCM_24"),
        ("a.wav", 48000, 6, "FLOAT"),
        ("ä b.flac", 22050, 2, None),
        ("a.ogg", 48000, 1, None),
        ("a.mp3", 44100, 2, None),
    ],
)
def test_every_format_gives_the_same_sound(tmp_path, name, rate, channels, subtype):
    soundfile.write(tmp_path / name, tone(rate, channels), rate, subtype)
    assert_is_the_tone(read_audio(tmp_path / name))


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (16000, 1), (48000, 2)])
def test_pcm_gives_the_same_sound(rate, channels):
    pcm = (tone(rate, channels) * 32767).astype("<i2").tobytes()
    assert_is_the_tone(decode_pcm(pcm, rate, channels))


@pytest.mark.parametrize(
    ("pcm", "rate", "channels", "cause"),
    [
        (b"abc", 16000, 1, "whole number"),
        (b"ab", 0, 1, "0 Hz"),
        (b"ab", 16000, 0, "0 channels"),
        (bytes(2 * 8000 * 301), 8000, 1, "limit is 300 s"),
    ],
    ids=["odd", "no rate", "no channels", "long"],
)
def test_bad_pcm_is_refused(pcm, rate, channels, cause):
    with pytest.raises(Refusal, match=cause):
        decode_pcm(pcm, rate, channels)


def test_bad_files_are_refused_by_name(tmp_path):
    (tmp_path / "text.wav").write_text("not a sound")
    (tmp_path / "empty.wav").touch()
    (tmp_path / "folder.wav").mkdir()
    os.mkfifo(tmp_path / "pipe.wav")
    soundfile.write(tmp_path / "nan.wav", np.full(100, np.nan), RATE, "FLOAT")
    soundfile.write(tmp_path / "long.flac", np.zeros(8000 * 301), 8000)
    for name in [*(path.name for path in tmp_path.iterdir()), "absent.wav"]:
        with pytest.raises(Refusal, match=name):
            read_audio(tmp_path / name)
