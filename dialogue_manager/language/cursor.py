"""A cursor over a turn's tokens, which matches the fixed phrases of references.toml."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dialogue_manager.language.grammar import grammar
from dialogue_manager.language.tokens import Token, TokenKind

_LONGEST_PHRASE = 16
"""Tokens of look-ahead. No fixed phrase is longer, and a short line makes matches cacheable."""


class Taken(NamedTuple):
    """A fixed phrase that was matched: its key in the table, and its words."""

    key: str
    words: tuple[str, ...]


class Cursor:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.line = grammar().notation.line(tokens)
        self.texts = tuple(token.text for token in tokens)
        self.at = 0

    @property
    def word(self) -> str:
        """The next token's text, or "" at the end."""
        return self.texts[self.at] if self.at < len(self.texts) else ""

    def peek(self, table: str, ahead: int = 0) -> Taken | None:
        """Match the table's longest phrase that comes next, without moving."""
        start = self.at + ahead
        key, length = _longest(table, self.line[start : start + _LONGEST_PHRASE])
        return Taken(key, self.texts[start : start + length]) if length else None

    def take(self, table: str) -> Taken | None:
        """Match the table's longest phrase that comes next, and move past it."""
        if taken := self.peek(table):
            self.at += len(taken.words)
        return taken

    def is_at(self, *kinds: TokenKind, ahead: int = 0) -> bool:
        """Tell whether the next token is of one of these kinds. The end counts as a break."""
        index = self.at + ahead
        return (self.tokens[index].kind if index < len(self.tokens) else TokenKind.BREAK) in kinds

    def text(self, start: int, end: int | None = None) -> str:
        tokens = self.tokens[start:end]
        return " ".join(token.text for token in tokens if token.kind is not TokenKind.BREAK)


@lru_cache(maxsize=16384)
def _longest(table: str, line: str) -> tuple[str, int]:
    best = "", 0
    for key, expression in grammar().tables[table]:
        if (match := expression.match(line)) and match.end() > best[1]:
            best = key, match.end()
    return best
