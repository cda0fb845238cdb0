"""Whisper on CTranslate2, with a window cut to the length of a sentence."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ctranslate2
import faster_whisper
import numpy as np
from tokenizers import Tokenizer

from colour_learner.errors import Refusal
from dialogue_manager.speech.audio import RATE, Samples

SHORTEST_WINDOW = 10
"""Seconds. Whisper's usual 30 cost four times as much; under 10 it repeats itself."""
SILENCE_AFTER = 3
"""Seconds of silence added after the speech, so that Whisper can tell that it has ended."""
SILENCE_BEFORE = 0.1
"""Seconds of silence put before the speech."""
TOKENS_A_SECOND = 8
"""More than anybody says. A text that goes on longer is Whisper repeating itself."""
LONGEST_PROMPT = 200
"""In tokens. Whisper allows a prompt of at most half of its 448."""
MOST_THREADS = 4


@dataclass(frozen=True)
class Encoded:
    """One clip after the encoder, which several decodings can share."""

    states: Any
    frames: int
    most_tokens: int


class WhisperModel:
    def __init__(self, folder: Path) -> None:
        threads = 0 if "OMP_NUM_THREADS" in os.environ else min(os.cpu_count() or 1, MOST_THREADS)
        try:
            # First, as faster-whisper would download a tokenizer that is missing.
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            whisper = faster_whisper.WhisperModel(
                str(folder), device="cpu", compute_type="int8", cpu_threads=threads
            )
        except Exception as error:  # The tokenizer raises nothing narrower.
            raise Refusal(
                f"cannot load the Whisper model in {folder}: {error}. "
                "Delete that folder and run `show-and-tell models install`"
            ) from error
        self._model, self._mel = whisper.model, whisper.feature_extractor
        task = ["en", "transcribe"] if self._model.is_multilingual else []
        self._start = [self._special(name) for name in ["startoftranscript", *task]]

    def encode(self, samples: Samples) -> Encoded:
        seconds = len(samples) / RATE
        window = min(max(SHORTEST_WINDOW, math.ceil(seconds) + SILENCE_AFTER), 30) * RATE
        before = int(SILENCE_BEFORE * RATE)
        padded = np.pad(samples, (before, window))[:window]
        mel = np.ascontiguousarray(self._mel(padded, padding=0)[None])
        states = self._model.encode(ctranslate2.StorageView.from_array(mel))
        return Encoded(states, mel.shape[-1], int(TOKENS_A_SECOND * (seconds + 1)))

    def decode(self, encoded: Encoded, prompt: str, beams: int) -> list[tuple[str, float]]:
        """Return likely texts with their log probabilities, the best first."""
        earlier = [self._special("startofprev"), *self._tokens(prompt)[-LONGEST_PROMPT:]]
        prefix = [*earlier, *self._start, self._special("notimestamps")]
        (result,) = self._model.generate(
            encoded.states,
            [prefix],
            beam_size=beams,
            num_hypotheses=beams,
            length_penalty=0,
            return_scores=True,
            # CTranslate2 allows the lesser of half of this and what the prefix leaves of it.
            max_length=min(448, encoded.most_tokens + max(len(prefix), encoded.most_tokens)),
        )
        return [
            (self._tokenizer.decode(tokens).strip(), score)
            for tokens, score in zip(result.sequences_ids, result.scores, strict=True)
            # A text that never ends is Whisper repeating itself.
            if len(tokens) < encoded.most_tokens - 1
        ]

    def score(self, encoded: Encoded, texts: Sequence[str]) -> list[float]:
        """Return the log probability of each text, with no prompt."""
        states = np.repeat(np.asarray(encoded.states), len(texts), axis=0)
        results = self._model.align(
            ctranslate2.StorageView.from_array(states),
            self._start,
            [self._tokens(text) for text in texts],
            encoded.frames,
            median_filter_width=1,
        )
        return [float(np.log(np.add(result.text_token_probs, 1e-12)).sum()) for result in results]

    def is_ordinary(self, phrase: str) -> bool:
        """Tell whether Whisper writes a phrase readily, as it does words of one token each."""
        return len(self._tokens(phrase)) <= len(phrase.split())

    def is_a_word(self, word: str) -> bool:
        """Tell whether a word is an ordinary one or a well-known name."""
        return self.is_ordinary(word) or self.is_ordinary(word.capitalize())

    def _tokens(self, text: str) -> list[int]:
        # A taught word must never turn into one of Whisper's control tokens.
        return self._tokenizer.encode(f" {text.replace('|', ' ')}", add_special_tokens=False).ids

    def _special(self, name: str) -> int:
        return self._tokenizer.token_to_id(f"<|{name}|>")
