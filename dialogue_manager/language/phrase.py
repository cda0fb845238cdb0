"""Phrases that pick out an object, such as "the red cube"."""

from collections.abc import Sequence

from colour_learner.errors import Refusal
from colour_learner.values import Label, Word
from dialogue_manager.language import lexicon
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.spelling import normalise_word
from dialogue_manager.language.tokens import Kind, tokenise

LONGEST_PHRASE = 200
"""In characters."""
_GRAMMAR = lexicon.read_data("grammar")["phrase"]
_IGNORED, _GENERIC, _NEGATIONS = (
    frozenset(_GRAMMAR[name].split()) for name in ("ignored", "generic", "negations")
)


def parse_phrase(text: str, words: Sequence[Word]) -> tuple[tuple[Label, ...], tuple[str, ...]]:
    """The labels that the phrase asks for, and its words that have not been taught.

    No word that might narrow the search is passed over: "the small red cube" has "small" unknown.
    """
    if len(text) > LONGEST_PHRASE:
        raise Refusal(f"a phrase can have at most {LONGEST_PHRASE} characters, not {len(text)}")
    glossary = Glossary(words)
    whole = normalise_word(text)
    if len(glossary.attributes(whole)) == 1:
        parts = [whole]
    else:
        parts = [token.text for token in tokenise(text) if token.kind is not Kind.BREAK]
    labels: list[Label] = []
    unknown: list[str] = []
    start, applies = 0, True
    while start < len(parts):
        end, name = _longest_name(parts, start, glossary)
        if name:
            attribute = _attribute(glossary.attributes(name), parts[:start], parts[end:], glossary)
            labels.append(Label(attribute, glossary.spelling(name, attribute), applies))
            applies = True
        elif parts[start] in _NEGATIONS:
            applies = False
        elif parts[start] not in _IGNORED and parts[start] not in _GENERIC:
            unknown.append(parts[start])
        start = end
    return tuple(dict.fromkeys(labels)), tuple(unknown)


def _longest_name(parts: Sequence[str], start: int, glossary: Glossary) -> tuple[int, str]:
    for end in range(len(parts), start, -1):
        name = " ".join(parts[start:end])
        if glossary.find(name):
            return end, name
        if glossary.find(one := lexicon.singular(name), lexicon.SHAPE):
            return end, one
    return start + 1, ""


def _attribute(
    senses: Sequence[str], before: Sequence[str], after: Sequence[str], glossary: Glossary
) -> str:
    """ "The orange" is a fruit; "the orange one" and "the cube that is orange" are not."""
    modifies = after and (after[0] in _GENERIC or _longest_name(after, 0, glossary)[1])
    usual = lexicon.COLOUR if modifies or before[-1:] in (["is"], ["not"]) else lexicon.SHAPE
    return usual if usual in senses else senses[0]
