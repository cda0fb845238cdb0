"""Compile grammar.toml and references.toml."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from colour_learner.attributes import ATTRIBUTES
from dialogue_manager.language.lexicon import COLOUR, NOUN, read_data
from dialogue_manager.language.patterns import Notation, Pattern

ADJECTIVES = {"coloured": COLOUR, "shaped": NOUN}
"""Other words for the attributes themselves."""
REFERENCES = read_data("references")
PhraseTable = list[tuple[str, re.Pattern[str]]]


class Grammar(NamedTuple):
    """The compiled rules and phrase tables."""

    notation: Notation
    rules: list[tuple[str, Pattern]]
    """The kinds of clause."""
    tables: Mapping[str, PhraseTable]
    """The fixed phrases within a clause: each table of references.toml, and each single phrase."""


@cache
def grammar() -> Grammar:
    data = read_data("grammar")
    attributes = {"attribute": " | ".join((*ATTRIBUTES, *ADJECTIVES))}
    notation = Notation(data["parts"] | REFERENCES["parts"] | attributes)
    rules = [
        (kind, pattern)
        for kind, sources in data["rules"].items()
        for source in sources
        for pattern in notation.compile(source)
    ]
    sources = {name: REFERENCES[name] for name in ("modifiers", "predicates", "verbs")}
    sources |= {name: {name: source} for name, source in REFERENCES["phrases"].items()}
    tables = {
        name: [(key, each.start) for key in table for each in notation.compile(table[key])]
        for name, table in sources.items()
    }
    return Grammar(notation, rules, tables)
