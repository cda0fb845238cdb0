"""The one stored form of a word."""

import unicodedata

_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u02bc\u201c\u201d", "'''\"\"")


def normalise_word(text: str) -> str:
    """Lower case, composed accents, straight quotes and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text.lower()).translate(_PLAIN_QUOTES).split())
