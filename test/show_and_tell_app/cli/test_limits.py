"""Input past a stated limit is refused by a process that has little memory and time to spend."""

import json
import resource
import struct
import wave
import zlib

import pytest

from support.app import cli

MEMORY_BYTES = 1_000_000_000
CPU_SECONDS = 20


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)


def huge_photo(path):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 40_000, 40_000, 8, 2, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(bytes(10**6))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND"))


def huge_file(path):
    with path.open("wb") as file:
        file.truncate(3 * MEMORY_BYTES)


def long_recording(path):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(2 * 8000 * 600))


def refusal(command, make, path):
    make(path)
    result = cli(command, path, "--memory", ":memory:", preexec_fn=cap)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr.replace(str(path), "")


@pytest.mark.parametrize(
    "command, make, cause",
    [
        ("describe", huge_photo, "megapixels"),
        ("describe", huge_file, "not a JPEG"),
        ("import", huge_file, "limit"),
        ("learn", huge_file, "limit"),
    ],
)
def test_a_file(tmp_path, command, make, cause):
    assert cause in refusal(command, make, tmp_path / "input")


@pytest.mark.models("whisper")
def test_a_recording(tmp_path, models):
    assert "limit is 300 s" in refusal("transcribe", long_recording, tmp_path / "long.wav")


def test_a_sentence():
    lines = [json.dumps({"say": "it is red " * repeats}) for repeats in (500, 5_000_000)]
    result = cli("teach", "--json", "--memory", ":memory:", text="\n".join(lines), preexec_fn=cap)
    assert ["characters" in json.loads(line)["error"] for line in result.stdout.splitlines()] == [
        True
    ] * 2
