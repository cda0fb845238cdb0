"""Splits what was said into clauses, by the grammar alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby

from colour_learner.attributes import ATTRIBUTES
from dialogue_manager.language.definitions import tokens_with_definitions
from dialogue_manager.language.disfluency import fluent
from dialogue_manager.language.lexicon import UNASSERTED, read_data
from dialogue_manager.language.patterns import NAME_SLOTS, Notation
from dialogue_manager.language.tokens import QUERY, STOP, Kind, Token, tokenise

NOISE = "noise"
_ADJECTIVES = {"coloured": "colour", "shaped": "shape"}
# These keep their meaning among words that the grammar does not cover.
_SELF_CONTAINED = frozenset(("describe", "define", "deny", "query", "ask", "wait", "chat"))
_DEPENDENT = frozenset(("not", "neither", "rather", "instead", "its", "never", "looks"))
_GOOD_OPENERS = frozenset(("yes", "no", "greet", "thank", "do_not_know", "repair"))


@dataclass(frozen=True)
class Phrase:
    words: tuple[str, ...]
    lead: tuple[str, ...] = ()
    """What came before the words, such as "a picture of a"."""
    verbatim: bool = False
    """It was quoted or spelled out, so it is a name whatever it looks like."""
    spelled: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.words)


@dataclass(frozen=True)
class Clause:
    kind: str
    """A rule of grammar.toml, or `NOISE`."""
    words: tuple[str, ...]
    attribute: str | None = None
    name: Phrase | None = None
    other: Phrase | None = None
    place: str | None = None
    sentence: int = 0
    ending: str = ""
    """The break that comes straight after it."""


@cache
def grammar() -> tuple[Notation, list[tuple[str, re.Pattern[str]]]]:
    data = read_data("grammar")
    notation = Notation({**data["parts"], "attribute": " | ".join((*ATTRIBUTES, *_ADJECTIVES))})
    rules = [
        (kind, expression)
        for kind, patterns in data["rules"].items()
        for pattern in patterns
        for expression in notation.compile(pattern)
    ]
    return notation, rules


@lru_cache(maxsize=4096)
def parse(text: str, unusual_names: tuple[str, ...] = ()) -> tuple[Clause, ...]:
    """`unusual_names` are taught names that the grammar would take apart: "jack in the box"."""
    tokens = fluent(_with_names(tokens_with_definitions(text), unusual_names))
    clauses: list[Clause] = []
    for _, sentence in groupby(_scan(tokens), lambda clause: clause.sentence):
        clauses += _asserted(list(sentence))
    return tuple(clauses)


def _with_names(tokens: list[Token], names: Sequence[str]) -> list[Token]:
    for name in names:
        parts = tokenise(name)
        for index in range(len(tokens) - len(parts), -1, -1):
            found = tokens[index : index + len(parts)] == parts
            if found and (len(parts) > 1 or _in_a_nouns_place(tokens, index)):
                tokens[index : index + len(parts)] = [Token(name, Kind.QUOTED)]
    return tokens


def _in_a_nouns_place(tokens: list[Token], index: int) -> bool:
    """As "well" is in "it's a well", and is not in "well, it's a cube"."""
    last = all(token.kind is Kind.BREAK for token in tokens[index + 1 : index + 2])
    return last and index > 0 and tokens[index - 1].text in ("a", "an", "forget")


def _scan(tokens: list[Token]) -> Iterator[Clause]:
    line = grammar()[0].line(tokens)
    start = sentence = 0
    while start < len(tokens):
        if tokens[start].kind is Kind.BREAK:
            start += 1
            continue
        kind, match = _longest_match(line[start:])
        end = start + (match.end() if match else 1)
        ending = next((t for t in tokens[end - 1 : end + 1] if t.kind is Kind.BREAK), None)
        words = tuple(token.text for token in tokens[start:end] if token.kind is not Kind.BREAK)
        clause = Clause(kind, words, sentence=sentence, ending=ending.text if ending else "")
        yield _filled(clause, match, tokens[start:end]) if match else clause
        sentence += ending in (STOP, QUERY)
        start = end


@lru_cache(maxsize=4096)
def _longest_match(line: str) -> tuple[str, re.Match[str] | None]:
    best: tuple[str, re.Match[str] | None] = NOISE, None
    longest = 0
    for kind, expression in grammar()[1]:
        if (match := expression.match(line)) and match.end() > longest:
            best, longest = (kind, match), match.end()
    return best


def _filled(clause: Clause, match: re.Match[str], tokens: list[Token]) -> Clause:
    texts = tuple(token.text for token in tokens)
    for group, number in match.re.groupindex.items():
        if match[number] is None:
            continue
        slot, span = group.partition("_")[0], slice(*match.span(number))
        if slot in NAME_SLOTS:
            kinds = {token.kind for token in tokens[span]}
            lead = texts[slice(*match.span(number - 1))]
            spelled = tokens[span][-1].kind is Kind.SPELLED
            words = texts[span][-1:] if spelled else texts[span]  # "sako, s a k o"
            phrase = Phrase(words, lead, spelled or kinds == {Kind.QUOTED}, spelled)
            clause = (
                replace(clause, name=phrase) if slot == "name" else replace(clause, other=phrase)
            )
        elif slot == "place":
            clause = replace(clause, place=" ".join(texts[span]))
        else:
            clause = replace(clause, attribute=_ADJECTIVES.get(texts[span][0], texts[span][0]))
    return clause


def _asserted(sentence: list[Clause]) -> Iterator[Clause]:
    """Turns into noise what only looks like teaching: "my new car is red", "if it's red"."""
    start, hypothetical = 0, False
    for end, last in enumerate(sentence, 1):
        if not last.ending and end < len(sentence):
            continue
        stretch = sentence[start:end]
        noisy = any(clause.kind == NOISE for clause in stretch)
        for index, clause in enumerate(stretch):
            opener = index == 0 and clause.kind in _GOOD_OPENERS
            whole = clause.kind in _SELF_CONTAINED and clause.words[0] not in _DEPENDENT
            stands = not noisy or opener or whole
            yield clause if stands and not hypothetical else replace(clause, kind=NOISE)
            if clause.kind in (NOISE, "fragment") and not UNASSERTED.isdisjoint(clause.words):
                hypothetical = True
        start, hypothetical = end, False
