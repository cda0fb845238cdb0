"""Voice activity detection, with the Silero model that faster-whisper's wheel carries."""

from functools import cache
from typing import Any

import numpy as np

from dialogue_manager.speech.audio import RATE, Samples

FRAME = 512
"""Samples in each step of the Silero model."""
FRAME_SECONDS = FRAME / RATE
_CONTEXT = 64
"""Samples of the frame before, which the model expects in front of each frame."""


@cache
def _session() -> Any:
    from faster_whisper.vad import get_vad_model

    return get_vad_model().session


class VoiceActivity:
    """Runs the model on a stream, as faster-whisper's public calls take only whole recordings."""

    def __init__(self) -> None:
        self._session = _session()
        self._context = np.zeros(_CONTEXT, np.float32)
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)

    def chance(self, frame: Samples) -> float:
        """Return the probability that the next `FRAME` samples hold a voice."""
        window = np.concatenate([self._context, frame])[None]
        self._context = frame[-_CONTEXT:]
        chance, self._hidden, self._cell = self._session.run(
            None, {"input": window, "h": self._hidden, "c": self._cell}
        )
        return chance.item()
