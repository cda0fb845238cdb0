"""Compile the notation of grammar.toml to regular expressions.

Each token is encoded as one character, so that Python's `re` can match rules over tokens.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from dialogue_manager.language.tokens import ELLIPSIS, Token, TokenKind, is_grammatical

_NOTATION = re.compile(r"\{\w+\}|<\w+>|\([!>]|[\w']+|\S")
# Words that can be in a name take characters from one range, and the rest from the next.
_NAME_WORDS, _FUNCTION_WORDS, _LAST = 0x100, 0x500, 0x8FF
_ATOMS = {
    "WORD": f"[{chr(_NAME_WORDS)}-{chr(_FUNCTION_WORDS - 1)}]",
    "ANY": f"[{chr(_NAME_WORDS)}-{chr(_LAST)}]",
    "PAUSE": ",",
    "QUERY": r"\?",
    "STOP": r"\.",
    "LAST": "$",
    "(!": "(?!",
    "(>": "(?>",
    "(": "(?:",
}
NAME_SLOTS = ("name", "other")
PHRASE_SLOTS = ("phrase", "clause", "place", "words")
"""Filled by the noun phrase parser, since phrases nest. They cannot stand within brackets."""


class Pattern(NamedTuple):
    """A compiled rule: a regular expression, split wherever a noun phrase stands."""

    start: re.Pattern[str]
    rest: tuple[tuple[str, re.Pattern[str]], ...]
    """Each phrase slot, with what must follow it."""


class Notation:
    """Translates rules and tokens into one alphabet, with a character for each
    word in the rules.
    """

    def __init__(self, parts: Mapping[str, str]) -> None:
        self._parts = parts
        self._characters: dict[str, str] = {}
        self._groups = count()

    def compile(self, pattern: str) -> Iterator[Pattern]:
        """Compile one pattern for each outermost alternative, so that the longest can win.

        A slot's group is called `slot_N`. A name's "a kind of" is in the group just before it.
        """
        depth, pieces = 0, [""]
        slots: list[str] = []
        for item in [*_NOTATION.findall(pattern), "|"]:
            depth += item.startswith("(") - (item == ")")
            if item == "|" and not depth:
                start, *rest = map(re.compile, pieces)
                yield Pattern(start, tuple(zip(slots, rest, strict=True)))
                pieces, slots = [""], []
            elif item[1:-1] in PHRASE_SLOTS and item.startswith("<"):
                slots.append(item[1:-1])
                pieces.append("")
            else:
                pieces[-1] += self._translate(item)

    def line(self, tokens: Sequence[Token]) -> str:
        """Encode tokens as the string that compiled patterns match."""
        return "".join(map(self._character, tokens))

    def _character(self, token: Token) -> str:
        if token.kind is TokenKind.BREAK:
            return "," if token == ELLIPSIS else token.text
        if token.kind is TokenKind.FUNCTION:
            return self._characters.get(token.text, chr(_FUNCTION_WORDS))
        if token.kind is TokenKind.WORD and not is_grammatical(token.text):
            return self._characters.get(token.text, chr(_NAME_WORDS))
        return chr(_NAME_WORDS)

    def _part(self, name: str) -> str:
        return "".join(map(self._translate, _NOTATION.findall(self._parts[name])))

    def _translate(self, item: str) -> str:
        if item in _ATOMS:
            return _ATOMS[item]
        if item == "END":
            return f"(?={self._part('end')})"
        if item.startswith("{"):
            return f"(?:{self._part(item[1:-1])})"
        if item.startswith("<"):
            slot = item[1:-1]
            group = f"?P<{slot}_{next(self._groups)}>"
            if slot in NAME_SLOTS:
                return f"(?:({self._part('lead')})({group}{self._part('words')}))"
            return f"({group}{self._part(slot)})"
        if not item[0].isalnum():
            return item
        first = _FUNCTION_WORDS if is_grammatical(item) else _NAME_WORDS
        return self._characters.setdefault(item, chr(first + 1 + len(self._characters)))
