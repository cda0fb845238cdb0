"""The words that have been taught, found under any of their spellings."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from rapidfuzz.distance import OSA

from colour_learner.attributes import ATTRIBUTES
from colour_learner.values import Word
from dialogue_manager.language import lexicon
from dialogue_manager.language.spelling import normalise_word, spelling_key, without_accents
from dialogue_manager.language.tokens import TokenKind, tokenise

_LONG_WORD = 9
"""From this many letters, two slips still count as a near miss."""


@lru_cache(maxsize=8192)
def _is_unusual(word: str) -> bool:
    """Tell whether the grammar would take a taught name apart, as it would "jack in the box"."""
    tokens = tokenise(lexicon.ownerless(word))
    if len(tokens) == 1:
        return tokens[0].kind is TokenKind.FUNCTION
    repeats = len(set(tokens)) < len(tokens)
    return repeats or any(
        t.kind is not TokenKind.WORD and t.text not in ("of", "and") for t in tokens
    )


class Glossary:
    """Looks up taught words. `speaker` is the name of whoever says "my", if it is known.

    Two glossaries with the same words are equal, so cached parses outlast a lesson that adds none.
    """

    def __init__(self, words: Sequence[Word], speaker: str = "") -> None:
        self.words = words
        self.speaker = normalise_word(speaker)
        self._by_key = {(spelling_key(word.word), word.attribute): word for word in words}
        self._exact = {(word.word, word.attribute): word for word in words}
        self._key = frozenset(self._exact), self.speaker

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Glossary) and self._key == other._key

    @cached_property
    def longest(self) -> int:
        """The most tokens that a known name can take up: "lightbulb" may be written as two."""
        return 1 + max(
            (word.word.count(" ") + word.word.count("-") + 1 for word in self.words), default=0
        )

    @cached_property
    def unusual_names(self) -> tuple[str, ...]:
        return tuple(word.word for word in self.words if _is_unusual(word.word))

    def attributes(self, word: str) -> tuple[str, ...]:
        """List the attributes for which a word has been taught."""
        key = spelling_key(word)
        return tuple(name for name in ATTRIBUTES if (key, name) in self._by_key)

    def find(self, word: str, attribute: str | None = None) -> Word | None:
        attribute = attribute or next(iter(self.attributes(word)), "")
        exact = self._exact.get((word, attribute))
        return exact or self._by_key.get((spelling_key(word), attribute))

    def individual(self, owner: str, noun: str) -> str:
        """Return the name under which "my mug" is stored."""
        return f"{self.speaker}'s {noun}" if owner == "my" and self.speaker else f"{owner} {noun}"

    def owned(self, owner: str, noun: str) -> Word | None:
        """Find a taught individual. A name from a labels file may lack "the", and its "my" is
        anyone's.
        """
        owner = owner.removeprefix("the ")
        names = (self.individual(owner, noun), f"{owner} {noun}", f"the {owner} {noun}")
        return next(filter(None, (self.find(name, lexicon.INDIVIDUAL) for name in names)), None)

    def spelling(self, word: str, attribute: str | None = None) -> str:
        """Return the spelling that was taught, or the word itself if it is new."""
        known = self.find(word, attribute)
        return known.word if known else word

    def near_miss(self, word: str, attribute: str | None = None) -> Word | None:
        """Find the known word that a new one may be a typing slip for."""
        if self.find(word, attribute):
            return None
        plain = without_accents(word)
        if plain == word and _is_real(word, attribute):
            return None
        slips = 2 if len(word) >= _LONG_WORD else 1
        close = [
            (distance, known.word, known.attribute)
            for known in self.words
            if attribute in (None, known.attribute)
            and (distance := OSA.distance(plain, known.word, score_cutoff=slips)) <= slips
            and min(len(word), len(known.word)) > 2
            and _digits(word) == _digits(known.word)
        ]
        return self.find(*min(close)[1:]) if close else None


def _is_real(word: str, attribute: str | None) -> bool:
    """Tell whether a word makes sense as it stands.

    Any English word can be a noun, but "read" is no colour.
    """
    if attribute == lexicon.COLOUR:
        return all(
            lexicon.is_colour(part) or part in lexicon.SHADES or part in lexicon.BORROWED_COLOURS
            for part in word.split()
        )
    return all(map(lexicon.is_common, word.split()))


def _digits(word: str) -> list[str]:
    return [character for character in word if character.isdigit()]
