"""Sound as the recognisers take it: mono, 16 kHz, floats from -1 to 1."""

from pathlib import Path
from typing import TypeAlias

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from colour_learner.errors import Refusal

Samples: TypeAlias = NDArray[np.float32]

RATE = 16_000
LONGEST_RECORDING = 300
"""The most seconds in a file or clip, which bounds memory and time."""
RATES = range(8_000, 192_001)
MOST_CHANNELS = 8


def read_audio(path: Path) -> Samples:
    """Read a WAV, FLAC, Ogg or MP3 file. One that is too long is refused from its header alone."""
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"cannot read {path}: it is not a plain file")
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            _check(str(path), sound.frames, sound.samplerate, sound.channels)
            frames = sound.read(dtype="float32", always_2d=True)
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from error
    except soundfile.LibsndfileError as error:
        raise Refusal(
            f"cannot read {path} as WAV, FLAC, Ogg or MP3 audio: {error.error_string}"
        ) from error
    if not np.isfinite(frames).all():
        raise Refusal(f"{path} holds samples that are not numbers")
    return _to_mono_16k(frames, sound.samplerate)


def decode_pcm(data: bytes, rate: int, channels: int = 1) -> Samples:
    """Decode interleaved little-endian 16-bit samples."""
    _check("the clip", len(data) // (2 * max(channels, 1)), rate, channels)
    if len(data) % (2 * channels):
        raise Refusal("the clip is not a whole number of 16-bit samples")
    return _to_mono_16k(np.frombuffer(data, "<i2").reshape(-1, channels) / np.float32(32768), rate)


def to_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def _check(name: str, frames: int, rate: int, channels: int) -> None:
    if rate not in RATES:
        raise Refusal(f"{name} is sampled at {rate} Hz; {RATES[0]} to {RATES[-1]} Hz can be heard")
    if not 1 <= channels <= MOST_CHANNELS:
        raise Refusal(f"{name} has {channels} channels; 1 to {MOST_CHANNELS} can be heard")
    if frames > LONGEST_RECORDING * rate:
        raise Refusal(f"{name} lasts {frames / rate:.0f} s; the limit is {LONGEST_RECORDING} s")


def _to_mono_16k(frames: Samples, rate: int) -> Samples:
    mono = frames.mean(axis=1, dtype=np.float32)
    return mono if rate == RATE else soxr.resample(mono, rate, RATE)
