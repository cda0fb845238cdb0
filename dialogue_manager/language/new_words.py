"""Places a word that is neither taught nor in the word lists, or finds that it names nothing."""

import re

from dialogue_manager.language import lexicon
from dialogue_manager.language.lexicon import COLOUR, NOUN
from dialogue_manager.language.senses import Name, PhraseContext, Senses, Words

_UNSAYABLE = re.compile("[b-df-hj-np-tv-xz]{5}")


def unlisted(known: Senses, words: Words, setting: PhraseContext) -> list[Name]:
    """No word here is known to be a colour, and the last is not known to be a noun."""
    kept = known.bare(words, keep_last=setting.noun)
    if not kept or lexicon.is_talk(kept[-1]):
        return []
    if _UNSAYABLE.search(kept[-1]) and not lexicon.is_english(kept[-1]):
        return _mistyped(known, " ".join(kept))
    if not (lexicon.is_english if setting.noun else lexicon.is_common)(kept[-1]):
        if len(words) > 1 and words[-2] in lexicon.SHADES and not setting.noun:
            return [Name(COLOUR, " ".join(words[-2:]))]
        return novel(known, kept, setting)
    text = " ".join(kept)
    if setting.leaning:
        return [Name(setting.leaning, text, doubtful=setting.leaning != NOUN)]
    if setting.noun:
        return [] if setting.definite else [Name(NOUN, text)]
    if any(map(lexicon.is_talk, kept)):
        return []
    if attribute := known.only(known.asked):
        return [Name(attribute, text, doubtful=True)]
    return [Name(None, text)] if len(kept) == 1 and (setting.framed or known.asked) else []


def novel(known: Senses, words: Words, setting: PhraseContext) -> list[Name]:
    """The last word is made up, foreign or mistyped."""
    text = " ".join(words)
    if len(words) == 2 and known.senses(words[0]) == (NOUN,) and not lexicon.is_noun(words[0]):
        return [Name(NOUN, words[0]), Name(COLOUR, words[1])]
    if mistyped := _mistyped(known, text):
        return mistyped
    if setting.leaning:
        return [Name(setting.leaning, text)]
    asked = known.only(known.asked)
    if len(words) == 2 and not lexicon.is_english(words[0]):
        if asked and not setting.noun:
            return [Name(asked, text, doubtful=True)]
        return [Name(None, word) for word in words]
    if setting.noun:
        if asked != COLOUR:
            return [Name(NOUN, text)]
        return [Name(None if NOUN in known.unsettled else COLOUR, text)]
    attribute = asked or (known.only(known.unsettled) if setting.framed else None)
    if len(words) > 1:
        return [Name(attribute, text, doubtful=True)] if attribute else []
    return [Name(attribute, text)]


def _mistyped(known: Senses, text: str) -> list[Name]:
    near = known.glossary.near_miss(text)
    return [Name(near.attribute, text)] if near else []
