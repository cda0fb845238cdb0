"""The one stored form of a word, and which stored words are spellings of each other."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from dialogue_manager.language.lexicon import SPELLINGS

_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u02bc\u00b4\u201c\u201d\u00ab\u00bb", "''''\"\"\"\"")
# Control characters, invisible spaces, and halves of characters that UTF-8 cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


def normalise_word(text: str) -> str:
    """Convert to lower case, composed accents, straight quotes and single spaces."""
    printable = _UNPRINTABLE.sub(" ", text.lower())
    return " ".join(unicodedata.normalize("NFC", printable).translate(_PLAIN_QUOTES).split())


@lru_cache(maxsize=8192)
def spelling_key(word: str) -> str:
    """Make a key that "light-gray" and "light grey" share, as do "lightbulb" and "light bulb"."""
    parts = word.replace("-", " ").split()
    if not parts or not all(part.isalpha() for part in parts):
        return word
    return "".join(SPELLINGS.get(part, part) for part in parts)


def variants(words: Iterable[str]) -> list[tuple[str, str]]:
    """Pair each further spelling of a word with the first."""
    first: dict[str, str] = {}
    pairs = ((word, first.setdefault(spelling_key(word), word)) for word in sorted(set(words)))
    return [(word, other) for word, other in pairs if word != other]


def without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
