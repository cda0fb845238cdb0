"""Recover the acts in one of the robot's own turns from its text, as a listener would."""

import re
from functools import cache, lru_cache

from colour_learner.attributes import ATTRIBUTES
from dialogue_manager.acts import Act
from dialogue_manager.language.lexicon import read_data
from dialogue_manager.language.object_names import read_thing

PHRASES = read_data("phrases")
_ADVICE = PHRASES["needs_models"]["say"]
SENTENCE_BREAK = re.compile(r"(?<=[.?!]) (?=[A-Z])")
_SLOTS = {
    "attribute": f"(?P<attribute>{'|'.join(ATTRIBUTES)})",
    "word": "(?P<word>.+)",
    "thing": "(?P<thing>.+)",
    "other": "(?P<other>.+)",
    "place": "(?P<other>(?:the|an?) .+)",
    "detail": ".+",
}
_SLOT = re.compile(r"\{(\w+)\}")


def act_of(phrase: str) -> str:
    return PHRASES[phrase].get("act", phrase)


def read_back(text: str) -> tuple[Act, ...]:
    sentences = (each for each in SENTENCE_BREAK.split(text) if each not in _ADVICE)
    return tuple(act for sentence in sentences for act in read_sentence(sentence))


@lru_cache(maxsize=4096)
def read_sentence(sentence: str) -> tuple[Act, ...]:
    for act, form in forms():
        if match := form.fullmatch(sentence):
            slots = match.groupdict()
            if "thing" not in slots:
                return (Act(act, **slots),)
            words = read_thing(slots.pop("thing"))
            return tuple(Act(act, attribute, word, **slots) for attribute, word in words.items())
    return ()


@cache
def forms() -> list[tuple[str, re.Pattern[str]]]:
    """Compile the phrasings, most specific first, so that "Is it {thing}?" takes no longer form's
    text.
    """
    phrasings = [
        (act_of(name), _SLOT.split(phrasing))
        for name, table in PHRASES.items()
        for phrasing in (*table["say"], *table.get("also", ()), *table.get("plain", ()))
    ]
    phrasings.sort(key=lambda item: (not item[1][0], -sum(map(len, item[1][::2]))))
    return [(act, re.compile(_expression(pieces))) for act, pieces in phrasings]


def _expression(pieces: list[str]) -> str:
    return "".join(_SLOTS[p] if index % 2 else re.escape(p) for index, p in enumerate(pieces))
