"""Word an object's labels, and read them back: "red", "an orange ball", "a pair of pliers"."""

import re
from collections.abc import Mapping, Sequence

from colour_learner.values import Extent, Label
from dialogue_manager.language import lexicon
from dialogue_manager.language.lexicon import COLOUR, INDIVIDUAL, NOUN, TRAIT

_VOWEL_SOUND = re.compile(r"(?!uni|use|usb|ute|eu|one\b)[aeiouàáâäèéêëíóöú]|hour|x-|8")
_OTHER_PERSON = {"my": "your", "your": "my"}
_NAMED = "the one"
_ARTICLE = re.compile("(?:a pair of|an?) ")


def name_labels(labels: Sequence[Label], countable: bool = False) -> str:
    """Word labels as "a striped red and white can", "your red mug" or "a mug called sako"."""
    words: dict[str, str] = {}
    for label in sorted(labels, key=lambda label: label.attribute == COLOUR):
        if label.extent is not Extent.LESSER:
            before = words.get(label.attribute)
            joiner = " " if label.attribute == TRAIT and len(labels) > 2 else " and "
            words[label.attribute] = f"{before}{joiner}{label.word}" if before else label.word
    lesser = " and ".join(label.word for label in labels if label.extent is Extent.LESSER)
    return " with ".join(filter(None, (name_thing(words, countable), lesser and f"some {lesser}")))


def name_thing(words: Mapping[str, str], countable: bool = False) -> str:
    """Word one word for each attribute. If `countable`, a mere "red" becomes "a red thing"."""
    adjectives = [word for name, word in words.items() if name not in (NOUN, INDIVIDUAL)]
    if INDIVIDUAL not in words:
        return _noun_phrase(adjectives, words.get(NOUN), countable)
    name = words[INDIVIDUAL]
    if (noun := lexicon.ownerless(name)) != name:
        owner = name.removesuffix(noun).strip()
        return " ".join((_OTHER_PERSON.get(owner, owner), *adjectives, noun))
    kind = _noun_phrase(adjectives, words.get(NOUN), countable=True) if len(words) > 1 else _NAMED
    return f"{kind} called {name}"


def _noun_phrase(adjectives: Sequence[str], noun: str | None, countable: bool) -> str:
    if noun is None:
        text = " ".join(adjectives) if countable else " and ".join(adjectives)
        return with_article(f"{text} thing") if countable and text else text
    text, head = " ".join((*adjectives, noun)), noun.partition(" of ")[0]
    last = head.rpartition(" ")[2]
    if last in lexicon.PAIRS:
        return f"a pair of {text}"
    if last in lexicon.OUTLINES:
        return " and ".join((*adjectives, noun))
    if head in lexicon.SUBSTANCES or last in lexicon.SUBSTANCES or lexicon.singular(last) != last:
        return text
    return with_article(text)


def with_article(text: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(text) else 'a'} {text}"


def read_thing(text: str) -> dict[str, str]:
    """Split a phrase into words by attribute, as far as English alone can tell."""
    article = _ARTICLE.match(text)
    if text.startswith(f"{_NAMED} called "):
        return {INDIVIDUAL: text.removeprefix(f"{_NAMED} called ")}
    if (rest := lexicon.ownerless(text)) != text:
        owner = text.removesuffix(rest).strip()
        return {INDIVIDUAL: f"{_OTHER_PERSON.get(owner, owner)} {rest}"}
    if not article and lexicon.is_trait(text):
        return {TRAIT: text}
    if not article:
        noun = text in lexicon.OUTLINES or text in lexicon.SUBSTANCES - lexicon.BORROWED_COLOURS
        return {NOUN if noun else COLOUR: text}
    words = text[article.end() :].split(" ")
    for cut in range(len(words) - 1, 0, -1):
        if lexicon.is_colour(colour := " ".join(words[:cut])):
            return {COLOUR: colour, NOUN: " ".join(words[cut:])}
    return {NOUN: " ".join(words)}
