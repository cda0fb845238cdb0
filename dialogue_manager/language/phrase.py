"""Phrases that pick out an object, such as "the red cube"."""

from collections.abc import Sequence

from colour_learner.values import Label, Word
from dialogue_manager.language.spelling import normalise_word


def parse_phrase(text: str, words: Sequence[Word]) -> tuple[tuple[Label, ...], tuple[str, ...]]:
    """The labels that the phrase asks for, and its words that have not been taught."""
    rest, labels = f" {normalise_word(text)} ", []
    for word in sorted(words, key=lambda known: -len(known.word)):
        if f" {word.word} " in rest:
            labels.append(Label(word.attribute, word.word))
            rest = rest.replace(f" {word.word} ", " ")
    plain = {"the", "a", "an", "one", "thing", "object"}
    return tuple(labels), tuple(token for token in rest.split() if token not in plain)
