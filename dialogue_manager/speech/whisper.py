"""Hearing with Whisper, which can spell words that it has never met."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from dialogue_manager.speech.audio import Samples
from dialogue_manager.speech.matching import Lexicon
from dialogue_manager.speech.recogniser import Decoding, Transcription
from dialogue_manager.speech.whisper_model import WhisperModel
from dialogue_manager.speech.whisper_transcriber import WhisperTranscriber


class Whisper:
    def __init__(self, folder: Path) -> None:
        self.name = f"Whisper ({folder})"
        self._model = WhisperModel(folder)

    def begin(self, words: Sequence[str]) -> Decoding:
        return _WhisperDecoding(WhisperTranscriber(self._model, Lexicon(words)))


class _WhisperDecoding:
    """Collects an utterance's sound, and decodes it whole."""

    def __init__(self, transcriber: WhisperTranscriber) -> None:
        self._transcriber = transcriber
        self._blocks: list[Samples] = []
        self._result: Transcription | None = None

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples)
        self._result = None

    def anticipate(self) -> None:
        self.finish()

    def finish(self) -> Transcription:
        if self._result is None:
            self._result = self._transcriber.hear(np.concatenate(self._blocks))
        return self._result
