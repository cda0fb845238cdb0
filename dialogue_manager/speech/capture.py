"""The process that holds the microphone. It sends the device's name, then timed blocks of sound."""

import queue
import struct
import threading
import time
from typing import Any

import soxr

from colour_learner.errors import Refusal
from dialogue_manager.speech.audio import RATE, Samples
from dialogue_manager.speech.audio_process import ParentConnection
from dialogue_manager.speech.devices import MICROPHONE, Device, find_device, portaudio

STAMP = struct.Struct("d")
"""The header of each block: when its first sample was captured, on `time.monotonic`."""
BLOCK_SECONDS = 0.032
"""One frame of the voice activity detector."""
PRESENCE_EVERY = 1.0
"""Seconds between checks that the microphone is still plugged in."""

Blocks = queue.SimpleQueue[tuple[float, Samples] | Refusal]


def capture(parent: ParentConnection, wanted: str) -> None:
    """Stream the microphone to the parent, resampled to 16 kHz, until it is unplugged."""
    device = find_device(MICROPHONE, wanted)
    blocks: Blocks = queue.SimpleQueue()

    def arrived(frames: Samples, count: int, timing: Any, _status: Any) -> None:
        waited = max(timing.currentTime - timing.inputBufferAdcTime, count / device.rate)
        # Some drivers leave the capture time at zero.
        age = waited if timing.inputBufferAdcTime else count / device.rate
        blocks.put((time.monotonic() - age, frames.mean(axis=1)))

    stream = portaudio().InputStream(
        device=device.index,
        channels=device.channels,
        samplerate=device.rate,
        blocksize=int(device.rate * BLOCK_SECONDS),
        latency=8 * BLOCK_SECONDS,
        dtype="float32",
        callback=arrived,
    )
    stream.start()
    threading.Thread(target=_watch, args=(device, blocks), daemon=True).start()
    parent.send(device.name.encode())
    resampler = soxr.ResampleStream(device.rate, RATE, 1, quality="LQ")
    while not isinstance(block := blocks.get(), Refusal):
        start, samples = block
        parent.send(STAMP.pack(start) + resampler.resample_chunk(samples).tobytes())
    raise block


def _watch(device: Device, blocks: Blocks) -> None:
    try:
        while True:
            time.sleep(PRESENCE_EVERY)
            device.check_present()
    except Refusal as gone:
        blocks.put(gone)


if __name__ == "__main__":
    ParentConnection().serve("the microphone", capture)
