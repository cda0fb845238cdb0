"""Picks what was said from a recogniser's candidates, given the words to expect."""

from collections.abc import Mapping

from dialogue_manager.speech.matching import Lexicon
from dialogue_manager.speech.recogniser import Hearing


def with_sound_alikes(scores: Mapping[str, float], lexicon: Lexicon) -> dict[str, float]:
    return {lexicon.respell(text): score for text, score in scores.items()}


def choose(scores: Mapping[str, float], lexicon: Lexicon) -> Hearing:
    return Hearing(max(scores, key=scores.__getitem__), 1.0) if scores else Hearing()
