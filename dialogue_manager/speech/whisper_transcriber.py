"""From Whisper's guesses to one text.

A prompt of known words makes Whisper hear them, whether they were said or not. So a sentence that
is not plain is decoded again with a prompt that expects new words, sound-alikes of both readings
are added, and a small linear model ranks them all.
"""

import math
import re
from dataclasses import dataclass

from dialogue_manager.speech.audio import Samples
from dialogue_manager.speech.matching import COMMON_COLOURS, COMMON_SHAPES, Lexicon, words_of
from dialogue_manager.speech.recogniser import Transcription
from dialogue_manager.speech.rescoring import DOUBTFUL, choose
from dialogue_manager.speech.whisper_model import Encoded, WhisperModel

PRIMER = (
    f"{', '.join(COMMON_COLOURS).capitalize()}. {', '.join(COMMON_SHAPES).capitalize()}. "
    "What colour is this? That is a brown cube. Yes, that's right. No, wait, it's a grey cone."
)
MOST_PROMPTED = 40
"""Taught words in the prompt. The others are matched by sound alone."""
# After made-up words, Whisper spells what it hears, and does not reach for the nearest English.
DECOYS = ("vosp", "tulver", "nimbrel", "marozi")
OPEN_PROMPT = (
    "This is {}. What colour is this? That is a {}. No, wait, it's a {}. Yes, this is {}."
).format(*DECOYS)

_RUN_TOGETHER = re.compile(r"\b([Tt]his is)(?!sue|land)(?=[a-z]{3})")
"""Whisper may write "this isako", since the two words share a sound."""

PROMPTED_BEAMS, OPEN_BEAMS, MOST_SOUND_ALIKES = 5, 3, 3
PLAINLY_SAID = -0.5
"""Above this log probability, a text of familiar words needs no second decoding."""
BEAM_MARGIN = 4.0
"""Log probability by which a guess may trail the best and stay in the running."""
NEAR, NEAR_ENOUGH_TO_SNAP = 0.25, 0.33
"""Phonetic distances within which a sound-alike is a candidate, and replaces a made-up word."""

# The ranking's weights, by maximum likelihood on clips of tutors' sentences and new words.
PROMPTED_WEIGHT, UNPROMPTED_WEIGHT, SOUND_ALIKE_SCORE, OPEN_ONLY_SCORE = 0.5, 0.19, -1.3, -5.0
WORD_WEIGHT, STRANGE_WORD_WEIGHT, UNUSUAL_TAUGHT_WEIGHT, SOLE_NEW_WORD_WEIGHT = -0.6, -3.0, 2.5, 2.6
TAUGHT_HEAD_START = 0.1
"""Taken off a taught word's phonetic distance, so that it is tried before a merely common one."""
FRESH_SPELLING = 2.0
"""A bonus for a new word's spelling by the decoding that expected one."""
MOST_STRANGE = 5
"""With more strange words than this it is other talk, and is not bent into teaching."""


@dataclass(frozen=True)
class WhisperTranscriber:
    """Hears clips, with the words to expect in them."""

    model: WhisperModel
    lexicon: Lexicon

    def hear(self, samples: Samples) -> Transcription:
        """Transcribe one clip."""
        encoded = self.model.encode(samples)
        prompted = self._decode(encoded, self._prompt(), PROMPTED_BEAMS)
        first, clarity = next(iter(prompted.items()), ("", -math.inf))
        strange = len(self.lexicon.tally(first).strange)
        plain = clarity > PLAINLY_SAID and not strange and not self._unusual(first)
        opened: dict[str, float] = {}
        if plain or strange > MOST_STRANGE:
            text, share = choose(prompted, self.lexicon)
        elif (opened := self._decode(encoded, OPEN_PROMPT, OPEN_BEAMS)) or prompted:
            text, share = choose(self._rank(encoded, prompted, opened), self.lexicon)
        else:
            return Transcription()
        snapped = self._snap(text)
        confidence = _confidence(share, clarity, len(self.lexicon.tally(text).strange))
        if self._may_be_a_real_word(snapped, next(iter(opened), "")):
            confidence = min(confidence, DOUBTFUL)
        return Transcription(snapped, confidence, self.lexicon.sounds_like(snapped))

    def _prompt(self) -> str:
        unprimed = [w for w in self.lexicon.taught if w not in (*COMMON_COLOURS, *COMMON_SHAPES)]
        neediest = sorted(unprimed, key=self.model.is_ordinary)[:MOST_PROMPTED]
        return f"{PRIMER} This is {', '.join(neediest) or 'a new one'}."

    def _decode(self, encoded: Encoded, prompt: str, beams: int) -> dict[str, float]:
        """Decode texts, the likeliest first, pooling those that differ only in
        case or punctuation.
        """
        texts: dict[tuple[str, ...], str] = {}
        chances: dict[str, float] = {}
        for written, log_chance in self.model.decode(encoded, prompt, beams):
            text = self.lexicon.respell(_RUN_TOGETHER.sub(r"\1 s", written))
            words = tuple(words_of(text))
            if words and not (prompt == OPEN_PROMPT and any(map(self._echoes_a_decoy, words))):
                text = texts.setdefault(words, text)
                chances[text] = chances.get(text, 1e-300) + math.exp(log_chance)
        ranked = sorted(chances, key=chances.__getitem__, reverse=True)
        return {text: math.log(chances[text]) for text in ranked}

    def _echoes_a_decoy(self, word: str) -> bool:
        return word[:3] in (decoy[:3] for decoy in DECOYS) and not self.model.is_a_word(word)

    def _unusual(self, text: str) -> list[str]:
        return [w for w in self.lexicon.tally(text).taught if not self.model.is_ordinary(w)]

    def _rank(
        self, encoded: Encoded, prompted: dict[str, float], opened: dict[str, float]
    ) -> dict[str, float]:
        """Give each candidate a log score, starting from how far it trails the
        best prompted text.
        """
        firsts = [next(iter(texts)) for texts in (prompted, opened) if texts]
        self.lexicon.learn_sounds([*prompted, *opened])
        candidates: dict[tuple[str, ...], tuple[str, float]] = {}

        def enter(text: str, trails: float) -> None:
            candidates.setdefault(tuple(words_of(text)), (text, trails))

        best = prompted.get(firsts[0], opened.get(firsts[0], 0.0))
        if opened and self._spells_a_new_word(firsts[-1]):
            enter(firsts[-1], min(opened[firsts[-1]] - best, 0) + FRESH_SPELLING)
        for text, score in prompted.items():
            if score - best > -BEAM_MARGIN:
                enter(text, score - best)
        for text, score in opened.items():
            if score - opened[firsts[-1]] > -BEAM_MARGIN / 2:
                enter(text, OPEN_ONLY_SCORE)
        room = len(candidates) + MOST_SOUND_ALIKES
        for text in self._sound_alikes(firsts):
            if len(candidates) < room:
                enter(text, SOUND_ALIKE_SCORE)

        sentences = [_as_sentence(text) for text, _ in candidates.values()]
        unprompted = self.model.score(encoded, sentences)
        return {
            text: PROMPTED_WEIGHT * trails + UNPROMPTED_WEIGHT * score + self._prior(text)
            for (text, trails), score in zip(candidates.values(), unprompted, strict=True)
        }

    def _spells_a_new_word(self, text: str) -> bool:
        strange = self.lexicon.tally(text).strange
        return len(strange) == 1 and not self.model.is_a_word(strange[0])

    def _sound_alikes(self, texts: list[str]) -> list[str]:
        """Make candidates with an expected word in place of a strange one that sounds like it.

        An unusual taught word may be further off, since an ordinary one would have been heard.
        """
        found = [
            (like.distance - TAUGHT_HEAD_START * like.taught, like.apply(text))
            for text in texts
            for like in self.lexicon.sound_matches(text)
            if like.distance <= NEAR or (like.taught and not self.model.is_ordinary(like.word))
        ]
        return [text for _, text in sorted(found)]

    def _prior(self, text: str) -> float:
        tally = self.lexicon.tally(text)
        unlikely = len(tally.strange) + len(tally.filler)
        only_new = unlikely == len(tally.strange) == 1 and not (tally.taught or tally.common)
        return (
            WORD_WEIGHT * len(words_of(text))
            + STRANGE_WORD_WEIGHT * unlikely
            + UNUSUAL_TAUGHT_WEIGHT * len(self._unusual(text))
            + SOLE_NEW_WORD_WEIGHT * only_new
        )

    def _snap(self, text: str) -> str:
        """Replace a made-up word by a made-up taught word that sounds like it."""
        for like in self.lexicon.sound_matches(text):
            near = like.taught and like.distance <= NEAR_ENOUGH_TO_SNAP
            english = all(map(self.model.is_a_word, words_of(like.heard(text))))
            if near and not english and not self.model.is_ordinary(like.word):
                return like.apply(text)
        return text

    def _may_be_a_real_word(self, text: str, opened: str) -> bool:
        """Tell whether the prompt may have turned a real word into a taught one: "psycho" to
        "sako".
        """
        disputed = set(self._unusual(text)) - set(self._unusual(opened))
        return bool(disputed) and any(map(self.model.is_a_word, self.lexicon.tally(opened).strange))


def _as_sentence(text: str) -> str:
    return text[0].upper() + text[1:] + ("" if text[-1] in ".?!" else ".")


def _confidence(share: float, clarity: float, strange: int) -> float:
    """Estimate the chance that the content words are right, by a fitted logistic model."""
    odds = math.log(share / (1.01 - share))
    return 1 / (1 + math.exp(-(2.5 + 0.4 * odds + 0.7 * max(clarity, -8) - min(strange, 2))))
