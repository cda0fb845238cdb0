"""Hearing with Vosk, which decodes while the tutor is still speaking."""

import json
from collections.abc import Sequence
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import vosk

from colour_learner.errors import Refusal
from dialogue_manager.speech.audio import RATE, Samples, to_pcm
from dialogue_manager.speech.matching import Lexicon, words_of
from dialogue_manager.speech.recogniser import Decoding, Transcription
from dialogue_manager.speech.rescoring import DOUBTFUL, choose

ALTERNATIVES = 8
"""How many of Vosk's best hypotheses are re-ranked."""
TAUGHT_WORD_BONUS, COMMON_WORD_BONUS = 2.0, 1.0
"""Added to an alternative's log likelihood."""
NEAR, SURELY_THE_SAME = 0.33, 0.15
"""Phonetic distances within which a taught word replaces what was heard: doubtfully, and surely."""


class Vosk:
    """A recogniser that favours known words by re-ranking Vosk's alternatives.

    A grammar would shut out new words, and silently drop any that Vosk's lexicon lacks.
    """

    def __init__(self, folder: Path) -> None:
        self.name = f"Vosk ({folder})"
        vosk.SetLogLevel(-1)
        try:
            self._model = vosk.Model(model_path=str(folder))
        except Exception as error:  # Vosk raises nothing narrower.
            raise Refusal(f"cannot load the Vosk model in {folder}; unzip it again") from error
        # A decoder builds its graph as it goes, so a used one is four times as fast as a new one.
        self._idle: SimpleQueue[Any] = SimpleQueue()

    def begin(self, words: Sequence[str]) -> Decoding:
        try:
            decoder = self._idle.get_nowait()
        except Empty:
            decoder = vosk.KaldiRecognizer(self._model, RATE)
            decoder.SetMaxAlternatives(ALTERNATIVES)
        return _VoskDecoding(self._model, decoder, self._idle, Lexicon(words))


class _VoskDecoding:
    def __init__(self, model: Any, decoder: Any, idle: SimpleQueue[Any], lexicon: Lexicon) -> None:
        self._model = model
        self._lexicon = lexicon
        self._decoder = decoder
        self._idle = idle

    def feed(self, samples: Samples) -> None:
        # Vosk suggests an end, but goes on unless asked for its result. The listener decides.
        self._decoder.AcceptWaveform(to_pcm(samples))

    def anticipate(self) -> None:
        """Do nothing, as Vosk decodes while it is fed."""

    def finish(self) -> Transcription:
        """Re-rank the alternatives, and put in a taught word that Vosk cannot spell."""
        result = json.loads(self._decoder.FinalResult())
        self._idle.put(self._decoder)
        scores: dict[str, float] = {}
        for alternative in result.get("alternatives", []):
            text = self._lexicon.respell(" ".join(alternative["text"].replace("[unk]", "").split()))
            tally = self._lexicon.tally(text)
            bonus = TAUGHT_WORD_BONUS * len(tally.taught) + COMMON_WORD_BONUS * len(tally.common)
            # What Vosk calls an alternative's confidence is its log likelihood.
            scores.setdefault(text, alternative["confidence"] + bonus)
        if not scores:
            return Transcription()
        text, confidence = choose(scores, self._lexicon)
        for like in self._lexicon.sound_matches(text):
            # Vosk can never write a word that its lexicon lacks, so the nearest sound must do.
            reach = 0 if self._can_write(like.word) else NEAR
            if like.taught and like.distance <= reach:
                text = like.apply(text)
                if like.distance > SURELY_THE_SAME:
                    confidence = min(confidence, DOUBTFUL)
                break
        return Transcription(text, confidence, self._lexicon.sounds_like(text))

    def _can_write(self, phrase: str) -> bool:
        return all(self._model.vosk_model_find_word(word) >= 0 for word in words_of(phrase))
