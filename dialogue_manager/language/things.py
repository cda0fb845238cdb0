"""Words in a sentence's object place: "red", "a cube", "an orange ball", "a pair of pliers"."""

import re
from collections.abc import Mapping, Sequence

from colour_learner.values import Label
from dialogue_manager.language import lexicon
from dialogue_manager.language.lexicon import COLOUR, SHAPE

_VOWEL_SOUND = re.compile(r"(?!uni|use|usb|ute|eu|one\b)[aeiouàáâäèéêëíóöú]|hour|x-|8")
_ARTICLE = re.compile("(?:a pair of|an?) ")


def name_labels(labels: Sequence[Label]) -> str:
    return name_thing({label.attribute: label.word for label in labels})


def name_thing(words: Mapping[str, str], countable: bool = False) -> str:
    """`words` is by attribute. If `countable`, a mere "red" is "a red thing"."""
    ordered = sorted(words, key=lambda attribute: attribute == SHAPE)
    text = " ".join(words[attribute] for attribute in ordered)
    if SHAPE not in words:
        return with_article(f"{text} thing") if countable else text
    head = words[SHAPE].partition(" of ")[0]
    last = head.rpartition(" ")[2]
    if last in lexicon.PAIRS:
        return f"a pair of {text}"
    if last in lexicon.OUTLINES:
        return " and ".join(words[attribute] for attribute in ordered)
    if head in lexicon.SUBSTANCES or last in lexicon.SUBSTANCES or lexicon.singular(last) != last:
        return text
    return with_article(text)


def with_article(text: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(text) else 'a'} {text}"


def read_thing(text: str) -> dict[str, str]:
    """The words by attribute, as far as English alone can tell."""
    article = _ARTICLE.match(text)
    if not article:
        noun = text in lexicon.OUTLINES or text in lexicon.SUBSTANCES - lexicon.BORROWED_COLOURS
        return {SHAPE if noun else COLOUR: text}
    words = text[article.end() :].split(" ")
    for cut in range(len(words) - 1, 0, -1):
        if lexicon.is_colour(colour := " ".join(words[:cut])):
            return {COLOUR: colour, SHAPE: " ".join(words[cut:])}
    return {SHAPE: " ".join(words)}
