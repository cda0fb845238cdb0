"""Clauses that begin with a name: "the cube is red", "sako is the colour"."""

from dataclasses import replace

from colour_learner.values import Label
from dialogue_manager.language import lexicon
from dialogue_manager.language.clauses import Clause, Phrase
from dialogue_manager.language.lexicon import COLOUR, SHAPE
from dialogue_manager.language.notes import Notes

_LOOKS = lexicon.DESCRIPTIONS | lexicon.OUTLINES | lexicon.COLOURS | lexicon.PARTS


def subject(notes: Notes, kind: str, subject: Phrase, predicate: Phrase) -> None:
    """Both words come from "the cube is red", and none from "the lid is red"."""
    namer, clause = notes.namer, notes.clause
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
        part |= any(lexicon.singular(last) not in name for name in notes.shapes_given()[-1:])
        shapes = [name for name in known if name.attribute == SHAPE]
        names = [name for name in names if name.attribute == COLOUR and not name.doubtful]
        known = known if shapes and not part else []
        if not names and "not" not in clause.words:
            topic(notes, subject)
    if not known or not names:
        notes.meaning.clean = False
        return
    if known[-1].attribute:
        notes.meaning.referent = Label(known[-1].attribute, known[-1].word)
    if "not" in clause.words:
        notes.add("reject", names)
    else:
        notes.add("polar" if clause.ending == "?" else "inform", [*known, *names])
    if clause.words[0] != "the" or namer.glossary.find(known[-1].word):
        notes.framed(pointed=False)


def topic(notes: Notes, phrase: Phrase) -> None:
    """ "This pear is ripe" names what is shown, and "this laptop is slow" does not."""
    notes.meaning.clean = False
    words = notes.clause.words
    names = replace(notes.namer, asked=()).names(replace(phrase, lead=("a",)))
    attributes = [name.attribute for name in names if not name.doubtful]
    if SHAPE not in attributes or notes.clause.ending == "?" or notes.shapes_given():
        return
    noun = names[-1].word.split()[-1]
    if noun in lexicon.PARTS or SHAPE not in notes.namer.senses(noun):
        return
    described = words[0] in ("this", "these") and not _LOOKS.isdisjoint(words)
    if SHAPE in notes.context.unsettled and (described or COLOUR in attributes):
        notes.add("inform", names)


def gloss(notes: Notes, clause: Clause, phrase: Phrase) -> None:
    names = notes.namer.defined(phrase, clause.attribute or "")
    if not names or (lexicon.is_talk(phrase.words[-1]) and len(phrase.words) > 1):
        notes.meaning.clean = False
        return
    word = notes.namer.glossary.spelling(names[0].word, clause.attribute)
    if word in notes.mentioned():
        notes.add("clarify", names)
    elif "a" in clause.words[len(phrase.lead) :]:  # "Teal is a colour", perhaps not this one's.
        notes.add("clarify", [names[0]._replace(doubtful=True)])
    else:
        notes.add("inform", names)
        notes.framed(pointed=True)
