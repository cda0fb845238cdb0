"""Match what a recogniser wrote to the words that a tutor is likely to have said."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from dialogue_manager.speech.phonemes import Phonemiser, distance

# Spellings to expect before anything has been taught. They carry no meaning.
COMMON_COLOURS = "red orange yellow green blue purple pink brown black white grey".split()  # noqa: SIM905
COMMON_SHAPES = "square circle triangle rectangle star cube cylinder cone ball cup".split()  # noqa: SIM905
TALK = frozenset(
    """
    a an and are called color colour correct dark don't i is isn't it it's know light mean next no
    not oh ok okay one right shape skip sorry that that's the this uh um undo wait what what's
    which wrong yeah yes
    """.split()  # noqa: SIM905
)
FILLER = frozenset(
    """
    actually again all also back behind between big bring call can cancel closest did do find
    first forget front furthest give good grab has here how i'm ignore its kind left look made
    many me middle mine move my name nope now of on or other pick please push put redo rename
    said same say second see small so spell spelled spelt stop take thank thanks there these
    thing to touch trait up was well where whose with word yep you
    """.split()  # noqa: SIM905
)
"""Less usual in a lesson than `TALK`, but no more a new word."""
MAX_SOUND_DISTANCE = 0.45
"""The greatest phonetic distance at which one word might be taken for another."""
WORTH_ASKING = 0.3
"""Within this distance of a taught word, the robot asks whether that one was meant."""
SAME_PHRASE = 0.25
"""Within this distance, the start of a sentence counts as the wake phrase."""
LONGEST_SPAN = 4
"""The most words matched as one, since recognisers break an unknown word into several."""

_WORD = re.compile(r"\w+(?:'\w+)*")
_SOUNDS = Phonemiser()


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@dataclass(frozen=True)
class SoundMatch:
    """A stretch of a text that sounds like an expected word."""

    distance: float
    start: int
    end: int
    word: str
    taught: bool

    def heard(self, text: str) -> str:
        return text[self.start : self.end]

    def apply(self, text: str) -> str:
        return text[: self.start] + self.word + text[self.end :]


@dataclass(frozen=True)
class Tally:
    """The words of a text, by how much they were to be expected."""

    taught: tuple[str, ...]
    common: tuple[str, ...]
    filler: tuple[str, ...]
    strange: tuple[str, ...]


class Lexicon:
    """The words to expect: those taught, the commonest colours and shapes, and a tutor's talk."""

    def __init__(self, taught: Sequence[str]) -> None:
        self.taught = tuple(word for word in dict.fromkeys(taught) if words_of(word))
        self._spellings = {"".join(words_of(word)): word for word in self.taught}
        self._common = {*COMMON_COLOURS, *COMMON_SHAPES}
        self._familiar = self._common | TALK | FILLER
        self._targets = list(dict.fromkeys([*self.taught, *sorted(self._common), *sorted(TALK)]))
        self._target_sounds = list(_SOUNDS.of(self._targets).values())

    def respell(self, text: str) -> str:
        """Write taught words as they were taught, wherever only case, spaces or hyphens differ."""
        for start, end, word in reversed(self._taught_in(text)):
            text = text[:start] + word + text[end:]
        return text

    def tally(self, text: str) -> Tally:
        taught = self._taught_in(text)
        rest = [match[0].lower() for match in _outside(taught, text)]
        return Tally(
            tuple(word for _, _, word in taught),
            tuple(word for word in rest if word in self._common),
            tuple(word for word in rest if word in FILLER),
            tuple(word for word in rest if word not in self._familiar),
        )

    def learn_sounds(self, texts: Sequence[str]) -> None:
        """Look up many texts' words at once, which is quicker than one text at a time."""
        _SOUNDS.of(word for text in texts for word in words_of(text))

    def sound_matches(self, text: str) -> list[SoundMatch]:
        """Find expected words that the text's strange ones may be, the closest first."""
        strange = set(self.tally(text).strange)
        sounds = _SOUNDS.of(words_of(text))
        found = []
        for start, end, words in _spans(text):
            if strange.isdisjoint(words):
                continue
            for _, apart, index in process.extract(
                "".join(sounds[word] for word in words),
                self._target_sounds,
                scorer=Levenshtein.normalized_distance,
                score_cutoff=MAX_SOUND_DISTANCE,
                limit=4,
            ):
                taught = index < len(self.taught)
                # Little words are near to everything, so only their twins count.
                if taught or self._targets[index] not in TALK or apart == 0:
                    found.append(SoundMatch(apart, start, end, self._targets[index], taught))
        return sorted(found, key=lambda likeness: (likeness.distance, not likeness.taught))

    def sounds_like(self, text: str) -> dict[str, str]:
        """Map each new word in the text to the taught word that it may be."""
        alike: dict[str, str] = {}
        for like in self.sound_matches(text):
            if like.taught and like.distance <= WORTH_ASKING:
                alike.setdefault(like.heard(text).lower(), like.word)
        return alike

    def _taught_in(self, text: str) -> list[tuple[int, int, str]]:
        found: list[tuple[int, int, str]] = []
        for start, end, words in _spans(text):
            word = self._spellings.get("".join(words))
            # "R-E-D" is the tutor spelling, and must stay so.
            spelled_out = len(words) > 1 and all(len(part) == 1 for part in words)
            if word and not spelled_out and (not found or start >= found[-1][1]):
                found.append((start, end, word))
        return found


def after_phrase(text: str, phrase: str) -> str | None:
    """Return what follows the phrase, or None if the text does not begin with its sound."""
    wanted = words_of(phrase)
    matches = list(_WORD.finditer(text))[: len(wanted) + 2]
    heard = [match[0].lower() for match in matches]
    sounds = _SOUNDS.of([*wanted, *heard])
    target = "".join(sounds[word] for word in wanted)
    apart, end = min(
        (
            (distance("".join(sounds[word] for word in heard[:count]), target), match.end())
            for count, match in enumerate(matches, 1)
        ),
        default=(1.0, 0),
    )
    return text[end:].lstrip(" ,.!?:;-") if apart <= SAME_PHRASE else None


def _spans(text: str) -> Iterator[tuple[int, int, list[str]]]:
    """Generate every short run of words, from left to right and the longest first."""
    matches = list(_WORD.finditer(text))
    for first in range(len(matches)):
        for last in reversed(range(first, min(first + LONGEST_SPAN, len(matches)))):
            words = [match[0].lower() for match in matches[first : last + 1]]
            yield matches[first].start(), matches[last].end(), words


def _outside(spans: list[tuple[int, int, str]], text: str) -> Iterator[re.Match[str]]:
    for match in _WORD.finditer(text):
        if not any(start <= match.start() < end for start, end, _ in spans):
            yield match
