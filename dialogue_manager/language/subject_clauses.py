"""Interpret clauses that begin with a name: "the cube is red", "sako is the colour"."""

from dataclasses import replace

from dialogue_manager.acts import ActType
from dialogue_manager.language import lexicon, qualities
from dialogue_manager.language.clauses import Clause, Phrase
from dialogue_manager.language.lexicon import COLOUR, INDIVIDUAL, NOUN, TRAIT
from dialogue_manager.language.noun_phrases import NounPhrases
from dialogue_manager.language.parse_state import ParseState
from dialogue_manager.language.tokens import tokenise

_POINTING = frozenset(("this", "that", "these"))
_LOOKS = lexicon.DESCRIPTIONS | lexicon.OUTLINES | lexicon.COLOURS | lexicon.PARTS


def subject(state: ParseState, kind: str, subject: Phrase, predicate: Phrase) -> None:
    """Interpret "the cube is red", which gives both words. "The lid is red" gives none."""
    namer, clause = state.namer, state.clause
    if kind == "identify":
        known, names = namer.names(subject, COLOUR), namer.names(predicate)
    else:
        as_noun = replace(subject, lead=("a",))
        known = replace(namer, asked=()).names(as_noun)
        names = namer.names(predicate, None if predicate.lead else COLOUR)
        last = subject.words[-1]
        scenery = last in lexicon.BORROWED_COLOURS and not lexicon.is_noun(last)
        part = scenery or lexicon.singular(last) in lexicon.PARTS or last in lexicon.PARTS
        part &= not namer.glossary.find(subject.text)
        # "This is a pen. The nib is gold."
        if not (state.context.several and namer.glossary.find(last)):
            part |= any(lexicon.singular(last) not in name for name in state.nouns_given()[-1:])
        shapes = [name for name in known if name.attribute == NOUN]
        names = [name for name in names if name.attribute not in (None, NOUN) and not name.doubtful]
        if clause.words[0] not in _POINTING and not namer.glossary.find(last):
            names = [name for name in names if name.attribute != TRAIT]  # "The room is dark."
        known = known if shapes and not part else []
        if not names and "not" not in clause.words:
            topic(state, subject)
    if not known or not names:
        state.meaning.clean = False
        return
    if _POINTING.isdisjoint(clause.words):
        ordered = sorted(known, key=lambda name: name.attribute == NOUN)
        owned = [name for name in known if name.attribute == INDIVIDUAL]
        words = " ".join(name.word for name in owned or ordered).removeprefix("the ")
        if reference := NounPhrases(tokenise(f"the {words}"), namer.glossary).phrase():
            state.refer(reference)
    if "not" in clause.words:
        state.add(ActType.REJECT, names)
    else:
        state.add(ActType.POLAR if clause.ending == "?" else ActType.INFORM, [*known, *names])
    if clause.words[0] != "the" or any(namer.glossary.find(name.word) for name in known):
        state.framed(pointed=False)


def topic(state: ParseState, phrase: Phrase) -> None:
    """Learn the noun from a subject that names what is shown: "this pear is ripe", not "this laptop
    is slow".
    """
    state.meaning.clean = False
    words = state.clause.words
    if state.context.several and words[0] not in ("this", "these"):
        return
    names = replace(state.namer, asked=()).names(replace(phrase, lead=("a",)))
    attributes = [name.attribute for name in names if not name.doubtful]
    if NOUN not in attributes or state.clause.ending == "?" or state.nouns_given():
        return
    noun = (qualities.noun_in(names) or "").split()[-1]
    if noun in lexicon.PARTS or NOUN not in state.namer.senses(noun):
        return
    described = words[0] in ("this", "these") and not _LOOKS.isdisjoint(words)
    if NOUN in state.context.unsettled and (described or COLOUR in attributes):
        state.add(ActType.INFORM, names)


def gloss(state: ParseState, clause: Clause, phrase: Phrase) -> None:
    """Interpret "sako is the colour", which gives a word's attribute."""
    names = state.namer.defined(phrase, clause.attribute or "")
    if not names or (lexicon.is_abstract(phrase.words[-1]) and len(phrase.words) > 1):
        state.meaning.clean = False
        return
    word = state.namer.glossary.spelling(names[0].word, clause.attribute)
    if word in state.mentioned():
        state.add(ActType.CLARIFY, names)
    elif "a" in clause.words[len(phrase.lead) :]:  # "Teal is a colour", perhaps not this one's.
        state.add(ActType.CLARIFY, [names[0]._replace(doubtful=True)])
    else:
        state.add(ActType.INFORM, names)
        state.framed(pointed=True)
