"""A microphone, as timed blocks of sound."""

import numpy as np

from dialogue_manager.speech import capture
from dialogue_manager.speech.audio import Samples
from dialogue_manager.speech.audio_process import AudioProcess

STALLED_AFTER = 5.0
"""Seconds without sound after which the device counts as lost."""


class Microphone(AudioProcess):
    """Reads a microphone. After a `Refusal`, close it and open another."""

    def __init__(self, name: str) -> None:
        super().__init__(capture.__name__, "the microphone", name)

    def read(self) -> tuple[Samples, float]:
        """Return the next block, and when it began on `time.monotonic`."""
        block = self.receive(STALLED_AFTER)
        (start,) = capture.STAMP.unpack_from(block)
        return np.frombuffer(block, np.float32, offset=capture.STAMP.size), start
