"""Find a phrase's words beyond its one colour and noun: more colours, traits, and its owner."""

import re
from collections.abc import Iterator, Sequence

from colour_learner.values import Extent
from dialogue_manager.language import lexicon
from dialogue_manager.language.lexicon import COLOUR, INDIVIDUAL, NOUN, TRAIT
from dialogue_manager.language.senses import Name, Senses, Words

_BETWEEN_COLOURS = re.compile(r" and |-and-|/")
_COUNTED = frozenset(("a", "an", "another", "some"))
_ARTICLES = _COUNTED | {"the"}
_ELSEWHERE = frozenset(("next", "near", "behind", "beside", "background", "under", "around"))
"""In "with a blue ball next to it", the ball is no part of the thing."""


def each_word(known: Senses, names: Sequence[Name]) -> Iterator[Name]:
    """Split "red and white" into two colours, unless it has been taught as one word."""
    for name in names:
        words = [name.word]
        if name.attribute in (COLOUR, TRAIT) and not known.glossary.find(name.word):
            words = _BETWEEN_COLOURS.split(name.word)
            if " and " not in name.word and not all(map(lexicon.is_colour, words)):
                words = [name.word]
        yield name._replace(word=words[0])
        extent = Extent.ALSO if name.extent is Extent.MAIN else name.extent
        yield from (name._replace(word=word, extent=extent) for word in words[1:] if word)


def adjectives(known: Senses, lead: Words, words: Words, names: Sequence[Name]) -> list[Name]:
    """Find the adjectives that `names` leaves out: traits, and words of any further attribute."""
    used = {word for name in names for word in name.word.split()}
    own = words[: words.index("of")] if "of" in words else words  # Not "a bag of salty nuts".
    before = lead if "pair" in lead else ()  # "A shiny pair of scissors."
    left = [word for word in (*before, *own) if word not in used]
    if not names:
        # With no noun it is all adjectives, or else small talk: "it's a long story".
        describes = (known.adjective(w) or lexicon.is_padding(w) or w == "and" for w in words)
        if not (_ARTICLES.isdisjoint(lead) and all(describes)):
            return []
    return [
        Name(attribute, word)
        for word in dict.fromkeys(left)
        if (attribute := known.adjective(word)) and attribute in known.attributes
    ]


def owner_of(lead: Words, words: Words) -> tuple[str, Words]:
    """Split off the "my" of "my red mug" or "the lab's" of "the lab's drill"
    from the other words.
    """
    before = tuple(word for word in lead[-1:] if word == "the" or lexicon.is_owner(word))
    length = lexicon.owner_length(words)
    if length and _COUNTED.isdisjoint(lead):  # Not "a children's book".
        return " ".join((*before, *words[:length])), words[length:]
    return "".join(filter(lexicon.is_owner, before)), words


def individual(known: Senses, owner: str, noun: str | None) -> list[Name]:
    """Name the individual that an owner and a noun make, if individuals are being learned."""
    if not (owner and noun and INDIVIDUAL in known.attributes):
        return []
    taught = known.glossary.owned(owner, noun) if owner != "my" else None
    return [Name(INDIVIDUAL, taught.word if taught else known.glossary.individual(owner, noun))]


def features(known: Senses, words: Words) -> list[Name]:
    """Find the names in what follows "with" or "has": "a blue lid", "white
    spots and a red handle".
    """
    if not _ELSEWHERE.isdisjoint(words):
        return []
    names: list[Name] = []
    rest = tuple(word for word in words if word not in _ARTICLES)
    while rest:
        end = next(
            (i for i, w in enumerate(rest) if w != "and" and w in lexicon.FUNCTION_WORDS), len(rest)
        )
        start, after = known.colour_span(rest[:end])
        if start < after < end and rest[after] != "and":
            names.append(Name(COLOUR, " ".join(rest[start:after]), extent=Extent.LESSER))
        cut = next((i for i in range(after, end) if rest[i] == "and"), end)
        if TRAIT in known.attributes:
            markings = filter(lexicon.is_marking, rest[:cut])
            names += (Name(TRAIT, lexicon.trait_of(word)) for word in markings)
        rest = rest[cut + 1 : end]
    return list(each_word(known, names))


def noun_in(names: Sequence[Name]) -> str | None:
    return next((name.word for name in names if name.attribute == NOUN and not name.doubtful), None)
