"""The process that holds the speaker. It sends each sentence's length, and then its end."""

import numpy as np
import soxr

from dialogue_manager.speech.audio_process import ParentConnection
from dialogue_manager.speech.devices import SPEAKER, find_device, portaudio
from dialogue_manager.speech.synthesis import Synthesiser

BUFFER_SECONDS = 0.2
BLOCK_SECONDS = 0.02


def playback(parent: ParentConnection, wanted: str, voice: str, words_per_minute: str) -> None:
    """Say each text that the parent sends."""
    device = find_device(SPEAKER, wanted)
    synthesiser = Synthesiser(voice, int(words_per_minute))
    parent.send(device.name.encode())
    while True:
        samples, rate = synthesiser.synthesise(parent.receive().decode())
        device.check_present()
        frames = np.repeat(soxr.resample(samples, rate, device.rate)[:, None], device.channels, 1)
        stream = portaudio().OutputStream(
            device=device.index,
            channels=device.channels,
            samplerate=device.rate,
            blocksize=int(device.rate * BLOCK_SECONDS),
            latency=BUFFER_SECONDS,
            dtype="float32",
        )
        parent.send(str(len(samples) / rate).encode())
        stream.start()
        stream.write(frames)
        # Stopping throws away what is buffered. Once that is all silence, the sound is out.
        buffered = int((stream.latency + BLOCK_SECONDS) * device.rate)
        stream.write(np.zeros((buffered, device.channels), np.float32))
        parent.send()
        stream.close()


if __name__ == "__main__":
    ParentConnection().serve("the speaker", playback)
