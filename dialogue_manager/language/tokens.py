"""Split text into tokens: words, quoted or spelled names, and the breaks between clauses."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal
from dialogue_manager.language.lexicon import COMPOUNDS, FILLERS, FUNCTION_WORDS, SAME
from dialogue_manager.language.spelling import normalise_word


class TokenKind(Enum):
    WORD = auto()
    FUNCTION = auto()
    QUOTED = auto()
    SPELLED = auto()
    BREAK = auto()


class Token(NamedTuple):
    text: str
    kind: TokenKind


LONGEST_TURN = 1000
"""The most characters in a turn, which bounds the time that parsing takes."""
STOP, QUERY, COMMA, ELLIPSIS = (Token(text, TokenKind.BREAK) for text in (".", "?", ",", "..."))

_SYMBOLS = r"<>=+*/\\|{}\[\]$@#%^~_`"
_PUNCTUATION = r'.,!?;:"()\u2026\u2013\u2014\u3002\u3001\uff01\uff1f\uff0c\u00bf\u00a1'
_AFTER_DEFINITION = "|".join(rf"(?<={name}\sis\s)" for name in (*ATTRIBUTES, "color"))
_PIECE = re.compile(
    rf"""
      (?:{_AFTER_DEFINITION})                   # Code given as a word runs to the sentence's end.
        (?P<code>(?:[^\s.,]*[{_SYMBOLS}]|[^\s.,]*'[;)]|-\d).*?)(?=\.?$|\.\s|,?\sand\sthe\s)
    | "(?P<quoted>[^"]+)"
    | (?<!\S)'(?P<single_quoted>[^']+)'(?!\w)
    | (?<![\w'-])(?P<spelled>[^\W\d_](?P<gap>-|[.,]?\s|\.)[^\W\d_](?:(?P=gap)[^\W\d_])+)(?![\w'-])
    | (?P<symbols>[^\s,]*[{_SYMBOLS}]\S*?)(?=[.,!?]*(?:\s|$))
    | (?P<ellipsis>\.{{2,}}|\u2026|[\u2013\u2014]|-{{2,}}|(?<!\S)-(?!\S))
    | (?P<word>o\.k\b|(?:\d\.\d|[^\s{_PUNCTUATION}-]|-(?!-))+)
    | (?P<stop>[.!;\u3002\uff01])
    | (?P<query>[?\uff1f])
    | (?P<comma>[,:()\u3001\uff0c])
    """,
    re.VERBOSE,
)
_BREAKS = {"ellipsis": ELLIPSIS, "stop": STOP, "query": QUERY, "comma": COMMA}
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_NOISES = "unk|spn|noise|sil|music|laugh|cough|applause|inaudible|blank.audio|breath|sigh|static"
_NOISE_TAG = re.compile(rf"[\[<(*] ?(?:\w+ )?(?:{_NOISES})\w*(?: \w+)? ?[]>)*]", re.IGNORECASE)
_ANY_TAG = re.compile(rf"{_NOISE_TAG.pattern}|\[[\w ]*]|\*[\w ]+\*|\u266a", re.IGNORECASE)
_PLACE_HYPHEN = re.compile(
    r"^(left|right|top|bottom|upper|lower|far|second|third)-(?=(?:most|hand|left|right|\w+est)\b)|^(non)-"
)
_SUBJECTS = ("i", "you", "we", "not", "be", "see")


def check_length(text: str, what: str) -> None:
    if len(text) > LONGEST_TURN:
        raise Refusal(f"a {what} can have at most {LONGEST_TURN} characters, not {len(text)}")


def without_noise_tags(text: str, spoken: bool) -> str:
    """Remove the "[unk]" or "(laughs)" that recognisers write for what was no word."""
    return (_ANY_TAG if spoken else _NOISE_TAG).sub(" ", text)


def is_grammatical(word: str) -> bool:
    return word in FUNCTION_WORDS or word in ATTRIBUTES


def tokenise(text: str) -> list[Token]:
    tokens = list(_pieces(normalise_word(text)))
    # "Can" is a verb beside its subject, and otherwise a tin.
    for index, token in enumerate(tokens):
        if token.text == "can":
            beside = {other.text for other in tokens[max(index - 1, 0) : index + 2]}
            if beside.isdisjoint(_SUBJECTS) or not beside.isdisjoint(("a", "the", "is")):
                tokens[index] = Token("can", TokenKind.WORD)
        elif " ".join(each.text for each in tokens[index : index + 2]) in COMPOUNDS:
            tokens[index] = Token(token.text, TokenKind.WORD)
    return tokens


def _pieces(text: str) -> Iterator[Token]:
    """Generate the tokens of normalised text."""
    for match in _PIECE.finditer(text):
        kind = match.lastgroup or ""
        piece = match[kind]
        if kind in _BREAKS:
            yield _BREAKS[kind]
        elif kind == "spelled":
            yield Token("".join(filter(str.isalpha, piece)), TokenKind.SPELLED)
        elif kind == "word":
            yield from _words(f"{piece}s" if piece.endswith("s'") else piece.strip("'"))
        elif kind == "symbols":
            yield Token(piece, TokenKind.WORD)
        elif kind == "code":
            yield Token(piece, TokenKind.QUOTED)
        elif match[0] == text.rstrip(".!?"):  # Quotes around all of it mark no name.
            yield from _pieces(piece)
        elif name := piece.strip(" .,!?"):
            yield Token(name, TokenKind.QUOTED)


def _words(piece: str) -> Iterator[Token]:
    piece = _PLACE_HYPHEN.sub(r"\1\2 ", piece)
    for ending in ("-coloured", "-colored", "-shaped", "-wise"):
        if not piece.startswith("multi"):
            piece = piece.replace(ending, " " + ending[1:])
    for part in piece.removesuffix("-ish").split():
        if _DRAWN_OUT.search(part) and _DRAWN_OUT.sub(r"\1", part) in FUNCTION_WORDS | FILLERS:
            part = _DRAWN_OUT.sub(r"\1", part)
        for word in SAME.get(part, part).split():
            yield Token(word, TokenKind.FUNCTION if is_grammatical(word) else TokenKind.WORD)
