"""Guess the attribute of a word that is neither taught nor listed, or find that
it names nothing.
"""

import re

from dialogue_manager.language import lexicon
from dialogue_manager.language.lexicon import COLOUR, NOUN
from dialogue_manager.language.senses import Name, PhraseContext, Senses, Words

_UNSAYABLE = re.compile("[b-df-hj-np-tv-xz]{5}")
"""Five consonants in a row, which is a slip on the keyboard rather than a made-up word."""


def unlisted_names(known: Senses, words: Words, context: PhraseContext) -> list[Name]:
    """Read words of which none is a known colour, and the last is not a known noun."""
    kept = known.bare(words, keep_last=context.noun)
    if not kept or lexicon.is_abstract(kept[-1]):
        return []
    if _UNSAYABLE.search(kept[-1]) and not lexicon.is_english(kept[-1]):
        return _mistyped(known, " ".join(kept))
    if not (lexicon.is_english if context.noun else lexicon.is_common)(kept[-1]):
        if len(words) > 1 and words[-2] in lexicon.SHADES and not context.noun:
            return [Name(COLOUR, " ".join(words[-2:]))]
        return novel_names(known, kept, context)
    text = " ".join(kept)
    if context.likely_attribute:
        return [Name(context.likely_attribute, text, doubtful=context.likely_attribute != NOUN)]
    if context.noun:
        return [] if context.definite else [Name(NOUN, text)]
    if any(map(lexicon.is_abstract, kept)):
        return []
    if attribute := known.only(known.asked):
        return [Name(attribute, text, doubtful=True)]
    return [Name(None, text)] if len(kept) == 1 and (context.framed or known.asked) else []


def novel_names(known: Senses, words: Words, context: PhraseContext) -> list[Name]:
    """Read words of which the last is made up, foreign or mistyped."""
    text = " ".join(words)
    if len(words) == 2 and known.senses(words[0]) == (NOUN,) and not lexicon.is_noun(words[0]):
        return [Name(NOUN, words[0]), Name(COLOUR, words[1])]
    if mistyped := _mistyped(known, text):
        return mistyped
    if context.likely_attribute:
        return [Name(context.likely_attribute, text)]
    asked = known.only(known.asked)
    if len(words) == 2 and not lexicon.is_english(words[0]):
        if asked and not context.noun:
            return [Name(asked, text, doubtful=True)]
        return [Name(None, word) for word in words]
    if context.noun:
        if asked != COLOUR:
            return [Name(NOUN, text)]
        return [Name(None if NOUN in known.unsettled else COLOUR, text)]
    attribute = asked or (known.only(known.unsettled) if context.framed else None)
    if len(words) > 1:
        return [Name(attribute, text, doubtful=True)] if attribute else []
    return [Name(attribute, text)]


def _mistyped(known: Senses, text: str) -> list[Name]:
    near = known.glossary.near_miss(text)
    return [Name(near.attribute, text)] if near else []
