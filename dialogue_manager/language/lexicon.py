"""What English says about a word before any has been taught, from words.toml and a dictionary."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import takewhile
from typing import Any

from rapidfuzz.distance import OSA

from colour_learner.attributes import ATTRIBUTES, Count, Role


def _attribute(role: Role, count: Count) -> str:
    return next(
        name for name, each in ATTRIBUTES.items() if (each.role, each.count) == (role, count)
    )


# The attributes that English word classes map to. Any other is known only by its taught words.
COLOUR = _attribute(Role.ADJECTIVE, Count.PER_AREA)
TRAIT = _attribute(Role.ADJECTIVE, Count.ANY)
NOUN = _attribute(Role.NOUN, Count.ONE)
INDIVIDUAL = _attribute(Role.NAME, Count.AT_MOST_ONE)
LONGEST_NAME = 6
"""The most words in a name."""
_LONGEST_OWNER = 3
"""The most words in an owner, as in "the old lab's"."""
_DETERMINERS = ("the", "my", "our", "your")
_COMMON = 200
"""The least dictionary count of a real word. Rarer entries include slips and foreign words."""
_EVERYDAY = 2000
"""A word this common, such as "bed", is not taken for a slip."""


def read_data(name: str) -> dict[str, Any]:
    folder = files("dialogue_manager.language") / "data"
    return tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))


_DATA = read_data("words")


def _words(name: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in _DATA[name].split())


FUNCTION_WORDS = _words("function")
UNASSERTED = _words("unasserted")
FILLERS = _words("fillers")
COLOURS = _words("colours")
_BASIC_COLOURS = _DATA["basic_colours"].split()
BORROWED_COLOURS = _words("borrowed_colours")
SHADES = _words("shades")
FIGURES = _words("figures")
OUTLINES = _words("outlines")
PAIRS = _words("pairs")
SUBSTANCES = _words("substances")
NOUNS = _words("things") | FIGURES | PAIRS | SUBSTANCES
MATERIALS = _words("materials")
TRAITS = _words("traits")
_PADDING = _words("padding")
DESCRIPTIONS = TRAITS | _PADDING
OPINIONS = _words("opinions")
TALK = _words("talk")
PARTS = _words("parts")
COMPOUNDS = _words("compounds")
VERBS = _words("verbs")
UNITS = _words("units")
CATEGORIES = _words("categories")
MARKINGS: Mapping[str, str] = _DATA["markings"]
SAME: Mapping[str, str] = _DATA["same"]
SPELLINGS: Mapping[str, str] = _DATA["spellings"]

_NAMES = COLOURS | BORROWED_COLOURS | NOUNS | OUTLINES
_LISTED = _NAMES | SHADES | DESCRIPTIONS | OPINIONS | TALK
_DESCRIBING = tuple(_DATA["describing_endings"].split())
_NOISE = re.compile("(?:ha|he|lo){2,}[hl]?|[aou]+h{2,}|[aou]{2,}h+|k{2,}")
_ABSTRACT = tuple(_DATA["abstract_endings"].split())


@cache
def dictionary() -> Mapping[str, int]:
    """Load the count of each English word. It takes a fifth of a second, so it is done lazily."""
    from spellchecker import SpellChecker

    return SpellChecker(language="en").word_frequency.dictionary


def is_english(word: str) -> bool:
    return word in _LISTED or word.isdigit() or all(p in dictionary() for p in word.split("-"))


def is_common(word: str) -> bool:
    return word in _LISTED or all(dictionary().get(p, 0) >= _COMMON for p in word.split("-"))


def singular(word: str) -> str:
    """Strip a plural ending, whether or not that leaves a word."""
    if word in NOUNS:
        return word
    if word.endswith("ies") and word[:-1] not in NOUNS:
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "sses", "xes", "oes")) and word[:-1] not in NOUNS:
        return word[:-2]
    return word if word.endswith(("ss", "us", "is")) else word.removesuffix("s")


def is_noun(word: str) -> bool:
    return singular(word) in NOUNS


def is_vague(name: str) -> bool:
    """Tell whether a name says less than a thing's own noun would: "round", "citrus fruit"."""
    return name in OUTLINES or singular(name.rpartition(" ")[2]) in CATEGORIES


def is_colour(phrase: str) -> bool:
    """Recognise colours built like "teal", "dark bluish gray", "sky blue" or "black and white"."""
    phrase = phrase.replace("-", " ")
    if phrase in COLOURS:
        return True
    if " and " in phrase:
        return all(map(is_colour, phrase.split(" and ")))
    *before, last = phrase.split() or [""]
    if not all(word in SHADES or word in COLOURS or word in BORROWED_COLOURS for word in before):
        return False
    return last in COLOURS or (last in BORROWED_COLOURS and bool(before) and before[-1] in SHADES)


def is_description(word: str) -> bool:
    """Recognise an adjective, adverb or participle, from the word lists and its ending."""
    if word in _NAMES:
        return False
    if word in DESCRIPTIONS or word in OPINIONS or word in SHADES or _is_gradable(word):
        return True
    if "-" in word:  # "Two-toned", but not "t-shirt".
        return word.endswith(("ed", "proof", "like", "free"))
    if word.endswith("y") and not word.endswith(_DESCRIBING):  # "Juicy" but not "safety".
        return f"{word[:-1]}iest" in dictionary()
    return len(word) > 4 and word.endswith(_DESCRIBING) and is_english(word)


def _is_gradable(word: str) -> bool:
    """Recognise an adjective such as "sour" by the dictionary having "sourest" and "sourness"."""
    stem, words = word.removesuffix("e"), dictionary()
    return f"{word}ness" in words and (f"{stem}est" in words or f"{word}{word[-1:]}est" in words)


def is_padding(word: str) -> bool:
    """Recognise a size, a quantity or an adverb, none of which the robot learns."""
    return word in _PADDING or (
        word.endswith(("ly", "est", "-sized")) and word not in TRAITS and is_english(word)
    )


def is_trait(word: str) -> bool:
    """Recognise an adjective that is no opinion, size or colour. An unlisted "-ing" is a verb."""
    if word in TRAITS or word in MATERIALS:
        return True
    remark = (
        word in FUNCTION_WORDS
        or word in OPINIONS
        or word in TALK
        or word in SHADES
        or word.endswith("ing")
    )
    return is_description(word) and not (remark or is_padding(word))


def is_abstract(word: str) -> bool:
    """Recognise a word for something that cannot be shown, such as "idea" or "haha"."""
    if word in _NAMES:
        return False
    if word in TALK or singular(word) in TALK or _NOISE.fullmatch(word):
        return True
    return len(word) > 6 and word.endswith(_ABSTRACT) and is_common(word)


def is_owner(word: str) -> bool:
    return word in ("my", "our", "your") or (len(word) > 2 and word.endswith("'s"))


def owner_length(words: Sequence[str]) -> int:
    """Count the first words that say whose it is: "my", "the lab's", "dr smith's"."""
    opening = takewhile(
        lambda word: word not in FUNCTION_WORDS or word in _DETERMINERS, words[:_LONGEST_OWNER]
    )
    return max((i + 1 for i, word in enumerate(opening) if is_owner(word)), default=0)


def ownerless(name: str) -> str:
    """Strip the owner from a name: "my mug" gives "mug"."""
    words = name.split(" ")
    return " ".join(words[owner_length(words) :]) or name


def is_marking(word: str) -> bool:
    return word in MARKINGS


def trait_of(word: str) -> str:
    """Return the adjective for a marking or material: "striped" for "stripes"."""
    return MARKINGS.get(word, word)


def colour_like(word: str) -> str | None:
    """Find the basic colour term that a rare word is one slip from: "blue" for "blu"."""
    if word in _LISTED or dictionary().get(word, 0) >= _EVERYDAY:
        return None
    return next((term for term in _BASIC_COLOURS if OSA.distance(word, term) == 1), None)
