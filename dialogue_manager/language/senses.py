"""What single words can name, given English, what was taught, and what was asked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from colour_learner.attributes import ATTRIBUTES, Role
from colour_learner.values import Extent
from dialogue_manager.language import lexicon
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.lexicon import COLOUR, LONGEST_NAME, NOUN, TRAIT

Words = tuple[str, ...]


class Name(NamedTuple):
    """A word found in a phrase, with its attribute."""

    attribute: str | None
    """None where it cannot be worked out."""
    word: str
    doubtful: bool = False
    """It may be no name at all, so it is worth a check."""
    extent: Extent = Extent.MAIN


class PhraseContext(NamedTuple):
    """What the words around a phrase say about it."""

    noun: bool
    """An article shows that it ends in a noun."""
    definite: bool
    likely_attribute: str | None
    framed: bool
    """It stood in a sentence such as "it is ...", and not alone."""


@dataclass
class Senses:
    """Looks up what words can name, from the glossary, the word lists and this turn's hints."""

    glossary: Glossary
    asked: Sequence[str] = ()
    """The attributes that the robot has just asked about."""
    unsettled: Sequence[str] = ()
    hints: dict[str, str] = field(default_factory=dict)
    """The attributes of words that were placed earlier in the same turn."""
    attributes: Sequence[str] = ()
    """The attributes being learned."""
    noun: str | None = None
    """The object's noun, if it is known."""

    def senses(self, text: str) -> tuple[str, ...]:
        """List the attributes that a text can name.

        Teaching outranks English: a shape may be "red".
        """
        if text in self.hints:
            return (self.hints[text],)
        english = (COLOUR,) * (lexicon.is_colour(text) or text in lexicon.BORROWED_COLOURS)
        english += (NOUN,) * (lexicon.is_noun(text) or text in lexicon.OUTLINES)
        taught = self.glossary.attributes(text)
        return english if set(taught) <= set(english) else taught

    def colour_span(self, words: Words) -> tuple[int, int]:
        """Find the start and end of the first colour among the words, or (0, 0)."""
        for start in range(len(words)):
            for end in range(min(len(words), start + LONGEST_NAME), start, -1):
                text = " ".join(words[start:end])
                if self._is_colour(text):
                    while start and words[start - 1] in lexicon.SHADES:
                        start -= 1
                    return start, end
        return 0, 0

    def _is_colour(self, text: str) -> bool:
        if text in lexicon.BORROWED_COLOURS and text not in self.hints:
            return self.glossary.attributes(text) == (COLOUR,) and not lexicon.is_noun(text)
        return COLOUR in self.senses(text)

    def adjective(self, word: str) -> str | None:
        """Return the attribute of an adjective that is no colour."""
        taught = (self.hints[word],) if word in self.hints else self.glossary.attributes(word)
        others = [a for a in taught if a != COLOUR and ATTRIBUTES[a].role is Role.ADJECTIVE]
        return others[0] if others else TRAIT if lexicon.is_trait(word) else None

    def bare(self, words: Words, keep_last: bool = True, before_noun: bool = False) -> Words:
        """Drop the words that only describe: "small", "shiny", "round"."""
        count = words[0] if words and words[0].isdigit() else None
        # "A cutting board" and "a dish washing sponge" say what the thing is for.
        purposes = (
            words if before_noun else words[:-1] if lexicon.is_noun(" ".join(words[-1:])) else ()
        )
        if count and len(purposes) > 1 and purposes[1] in lexicon.UNITS:
            count = None
        last = words[-1] if words and keep_last else None
        return tuple(
            word
            for word in words
            if (self._is_colour_or_noun(word) and word not in lexicon.OUTLINES)
            or (word == last and (word in lexicon.OUTLINES or self._may_be_noun(word)))
            or (word in purposes and word.endswith("ing") and self._may_be_noun(word))
            or not (self._describes(word) or word == count)
        )

    def _is_colour_or_noun(self, word: str) -> bool:
        taught = self.glossary.attributes(word)
        return COLOUR in taught or (NOUN in taught and word not in lexicon.MATERIALS)

    def _describes(self, word: str) -> bool:
        return bool(
            lexicon.is_description(word) or word in lexicon.OUTLINES or self.adjective(word)
        )

    @staticmethod
    def _may_be_noun(word: str) -> bool:
        listed = word in lexicon.DESCRIPTIONS or word in lexicon.OPINIONS or word in lexicon.SHADES
        return not listed and not word.endswith(("ed", "ly", "ous", "ful", "less", "ish", "able"))

    @staticmethod
    def only(attributes: Sequence[str]) -> str | None:
        return attributes[0] if len(attributes) == 1 else None
