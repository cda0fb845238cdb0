"""Put the robot's acts into words, with the phrasings of phrases.toml."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from dialogue_manager.acts import Act
from dialogue_manager.language.lexicon import COLOUR, NOUN
from dialogue_manager.language.object_names import name_thing
from dialogue_manager.language.read_back import PHRASES, SENTENCE_BREAK, act_of, read_sentence


class RobotLine(NamedTuple):
    """One thing for the robot to say."""

    phrase: str
    """The name of a table in phrases.toml."""
    attribute: str | None = None
    word: str | None = None
    other: str | None = None
    detail: str = ""

    @property
    def act(self) -> Act:
        return Act(act_of(self.phrase), self.attribute, self.word, self.other)


def listed(names: Sequence[str]) -> str:
    """Join names as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


class SentenceGenerator:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def say(self, lines: Sequence[RobotLine]) -> str:
        """Word the lines, joining a colour and a noun into one sentence where that is clear."""
        sentences, index = [], 0
        while index < len(lines):
            pair = tuple(lines[index : index + 2])
            choices = _joint_sentences(pair)
            follows = index > 0 and lines[index - 1].phrase == lines[index].phrase
            sentences.append(self._random.choice(choices or _single_sentences(pair[0], follows)))
            index += 2 if choices else 1
        return " ".join(sentences)


@lru_cache(maxsize=4096)
def _joint_sentences(lines: tuple[RobotLine, ...]) -> list[str]:
    """List the sentences that say a colour line and a noun line at once: "Is it a red cube?"."""
    first, last = lines[0], lines[-1]
    if first.phrase != last.phrase or (first.attribute, last.attribute) != (COLOUR, NOUN):
        return []
    return _unambiguous(PHRASES[first.phrase]["say"], lines) if first.word and last.word else []


@lru_cache(maxsize=4096)
def _single_sentences(line: RobotLine, follows: bool) -> list[str]:
    """List the sentences for one line. It `follows` if the line before has the same phrase."""
    table = PHRASES[line.phrase]
    usual = table.get("also", table["say"]) if follows else table["say"]
    return _unambiguous(usual, (line,)) or [_filled(table.get("plain", usual)[0], (line,))]


def _unambiguous(phrasings: Sequence[str], lines: tuple[RobotLine, ...]) -> list[str]:
    """Keep the phrasings that read back as the same acts.

    "A green pepper" may be one word or two.
    """
    acts = tuple(line.act for line in lines)
    takes_capital = re.fullmatch("[a-z][a-z -]*", lines[0].detail)
    sentences = (_filled(each, lines) for each in phrasings if takes_capital or each[0] != "{")
    return [sentence for sentence in sentences if read_sentence(sentence) == acts]


def _filled(phrasing: str, lines: tuple[RobotLine, ...]) -> str:
    line = lines[0]
    thing = name_thing({each.attribute or "": each.word or "" for each in lines})
    detail = SENTENCE_BREAK.sub("; ", line.detail).replace(".;", ";").removesuffix(".")
    slots = line._asdict() | {"thing": thing, "place": line.other, "detail": detail}
    sentence = phrasing.format_map(slots)
    return sentence[0].upper() + sentence[1:]
