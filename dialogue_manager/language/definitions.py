"""Keep the name in "the shape is no parking sign" whole, though it has function words in it."""

import re

from colour_learner.attributes import ATTRIBUTES
from dialogue_manager.language import lexicon
from dialogue_manager.language.disfluency import fluent
from dialogue_manager.language.lexicon import COLOUR, NOUN
from dialogue_manager.language.spelling import normalise_word
from dialogue_manager.language.tokens import Token, TokenKind, tokenise

_RULES = {
    name: frozenset(words.split())
    for name, words in lexicon.read_data("grammar")["definition"].items()
}
_DEFINITION = re.compile(
    rf"""(?:^|(?<=[.,!?]\s))(?:(?:and|but|so)\s)?
    the\s(?P<attribute>{"|".join(ATTRIBUTES)}|color)\sis\s
    (?P<name>(?:(?:st|dr|mr|mrs)\.\s|no\.\s(?=\d))?\w(?:[\w'&\ ]|-(?=\w)|\.(?=\d))*?(?:\ \(\w+\))?)
    (?=(?P<stop>\.(?:$|\s))|!*$)""",
    re.VERBOSE,
)


def tokens_with_definitions(text: str) -> list[Token]:
    """Tokenise text, making one quoted token of each name given as "the ATTRIBUTE is NAME"."""
    text, start = normalise_word(text), 0
    tokens: list[Token] = []
    for match in _DEFINITION.finditer(text):
        attribute = lexicon.SAME.get(match["attribute"], match["attribute"])
        if _is_label(match["name"], attribute, closed=bool(match["stop"])):
            tokens += [
                *tokenise(text[start : match.start("name")]),
                Token(match["name"], TokenKind.QUOTED),
            ]
            start = match.end()
    return tokens + tokenise(text[start:])


def _is_label(name: str, attribute: str, closed: bool) -> bool:
    """Tell whether the text is a name, and not a verdict, a remark, a stumble or a sentence.

    `closed` means that a full stop follows it.
    """
    if name in lexicon.NOUNS:
        return True
    if " " not in name:  # With no full stop, "the shape is a" is only unfinished.
        return closed and name in _RULES["alone"]
    tokens = [token for token in tokenise(name) if token.kind is not TokenKind.BREAK]
    if fluent(tokens) != tokens or any(token.kind is TokenKind.SPELLED for token in tokens):
        return False
    if len(tokens) < 2 or len(name.split()) > lexicon.LONGEST_NAME:
        return False
    if _is_lettered(tokens):
        return True
    # The grammar already takes plain words whole.
    if all(token.kind is TokenKind.WORD for token in tokens):
        return "." in name or ("(" in name and attribute != COLOUR)
    if "&" in name:
        return attribute != COLOUR
    particle = tokens[-1].text in _RULES["last"] and tokens[0].text not in ("right", "ok", "all")
    return _can_begin_a_name(tokens, attribute) and _can_complete_a_name(tokens[1:], particle)


def _is_lettered(tokens: list[Token]) -> bool:
    """Recognise names with a letter or number, such as "type a", "object 3" and "i beam"."""
    first, second, *more = tokens
    if more or first.text == "a":
        return False
    if second.text.isdigit() or len(second.text) == 1:
        return first.kind is TokenKind.WORD or first.text in _RULES["first"]
    noun = second.text == NOUN or (second.kind is TokenKind.WORD and not _is_remark(second.text))
    return len(first.text) == 1 and noun


def _can_begin_a_name(tokens: list[Token], attribute: str) -> bool:
    """Tell whether the first tokens can begin a name of this attribute."""
    first, rest = tokens[0].text, " ".join(token.text for token in tokens[1:])
    if first in _RULES["before_a_colour"]:
        return attribute == COLOUR and lexicon.is_colour(rest)
    if tokens[0].kind is TokenKind.FUNCTION:
        # In "the shape is right, cube" and "the shape is no cube", the name comes second.
        named = lexicon.is_colour(rest) or rest in lexicon.FIGURES
        named |= not lexicon.is_english(tokens[1].text) or (first == "no" and lexicon.is_noun(rest))
        verdict = first == "wrong" and tokens[1].text != "way"
        return first in _RULES["first"] and not (named or verdict or tokens[1].text == "the")
    if tokens[1].text in ("of", "and", "well"):
        return first not in _RULES["hedges"] and tokens[1].text != "and"
    # "Red with white spots" and "hard to see".
    named = attribute == COLOUR and not lexicon.is_noun(first) and first != "glow"
    return not (named or lexicon.is_description(first) or _is_remark(first))


def _can_complete_a_name(tokens: list[Token], particle: bool) -> bool:
    """Tell whether the other tokens can complete a name. A `particle` may end one: "plug in"."""
    last = tokens[-1]
    ends = particle or (last.kind is TokenKind.WORD and not _is_remark(last.text))
    joining = {token.text for token in tokens if token.kind is TokenKind.FUNCTION}
    return ends and joining <= _RULES["inside"] and last.text not in _RULES["never_last"]


def _is_remark(word: str) -> bool:
    return word in lexicon.OPINIONS or lexicon.is_abstract(word)
