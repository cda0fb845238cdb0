"""Hearing with Whisper, which can spell words that it has never met."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from dialogue_manager.speech.audio import Samples
from dialogue_manager.speech.matching import COMMON_COLOURS, COMMON_SHAPES, Lexicon
from dialogue_manager.speech.ranking import choose, with_sound_alikes
from dialogue_manager.speech.recogniser import Decoding, Hearing
from dialogue_manager.speech.whisper_model import WhisperModel


class Whisper:
    def __init__(self, folder: Path) -> None:
        self.name = f"Whisper ({folder})"
        self._model = WhisperModel(folder)

    def begin(self, words: Sequence[str]) -> Decoding:
        return _Decoding(self._model, Lexicon(words))


class _Decoding:
    def __init__(self, model: WhisperModel, lexicon: Lexicon) -> None:
        self._model = model
        self._lexicon = lexicon
        self._blocks: list[Samples] = []
        self._hearing: Hearing | None = None

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples)
        self._hearing = None

    def anticipate(self) -> None:
        self.finish()

    def finish(self) -> Hearing:
        if self._hearing is None:
            self._hearing = _recognise(self._model, np.concatenate(self._blocks), self._lexicon)
        return self._hearing


def _recognise(model: WhisperModel, samples: Samples, lexicon: Lexicon) -> Hearing:
    prompt = ", ".join([*COMMON_COLOURS, *COMMON_SHAPES, *lexicon.taught]) + "."
    scores = dict(model.decode(model.encode(samples), prompt, 2))
    return choose(with_sound_alikes(scores, lexicon), lexicon)
