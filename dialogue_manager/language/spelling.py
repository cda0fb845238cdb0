"""The one stored form of a word."""

import re
import unicodedata

_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u02bc\u00b4\u201c\u201d\u00ab\u00bb", "''''\"\"\"\"")
# Control characters, invisible spaces, and halves of characters that UTF-8 cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


def normalise_word(text: str) -> str:
    """Lower case, composed accents, straight quotes and single spaces."""
    printable = _UNPRINTABLE.sub(" ", text.lower())
    return " ".join(unicodedata.normalize("NFC", printable).translate(_PLAIN_QUOTES).split())


def without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
