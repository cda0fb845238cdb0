"""Hearing with Vosk, which decodes while the tutor is still speaking."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import vosk

from colour_learner.errors import Refusal
from dialogue_manager.speech.audio import RATE, Samples, to_pcm
from dialogue_manager.speech.matching import Lexicon
from dialogue_manager.speech.ranking import choose, with_sound_alikes
from dialogue_manager.speech.recogniser import Decoding, Hearing

ALTERNATIVES = 8


class Vosk:
    """It leans towards known words by ranking alternatives. A grammar would shut out new words,
    and silently drops any that its lexicon lacks."""

    def __init__(self, folder: Path) -> None:
        self.name = f"Vosk ({folder})"
        vosk.SetLogLevel(-1)
        try:
            self._model = vosk.Model(model_path=str(folder))
        except Exception as error:  # Vosk raises nothing narrower.
            raise Refusal(f"cannot load the Vosk model in {folder}; unzip it again") from error

    def begin(self, words: Sequence[str]) -> Decoding:
        return _Decoding(vosk.KaldiRecognizer(self._model, RATE), Lexicon(words))


class _Decoding:
    def __init__(self, recogniser: Any, lexicon: Lexicon) -> None:
        recogniser.SetMaxAlternatives(ALTERNATIVES)
        self._recogniser = recogniser
        self._lexicon = lexicon

    def feed(self, samples: Samples) -> None:
        # Vosk suggests an end, but goes on unless asked for its result. The listener decides.
        self._recogniser.AcceptWaveform(to_pcm(samples))

    def anticipate(self) -> None:
        """It has kept up already."""

    def finish(self) -> Hearing:
        # What Vosk calls an alternative's confidence is its log likelihood.
        alternatives = json.loads(self._recogniser.FinalResult()).get("alternatives", [])
        scores: dict[str, float] = {}
        for each in alternatives:
            scores.setdefault(each["text"].replace("[unk]", "").strip(), each["confidence"])
        return choose(with_sound_alikes(scores, self._lexicon), self._lexicon)
