"""Clauses about words themselves: forgetting, renaming, and how two words overlap."""

from dialogue_manager.acts import Act
from dialogue_manager.language import lexicon
from dialogue_manager.language.clauses import NOISE, Clause, Phrase
from dialogue_manager.language.lexicon import COLOUR, SHAPE
from dialogue_manager.language.notes import Notes

RELATIONS = ("kind_of", "same_as", "is_a")
EDITS = ("forget", "rename", "merge", *RELATIONS)
_ARTICLES = frozenset(("a", "an"))


def edit(notes: Notes, clause: Clause, phrase: Phrase) -> None:
    if clause.kind in RELATIONS and clause.other:
        _relate(notes, clause, phrase, clause.other)
        return
    glossary, attribute = notes.namer.glossary, clause.attribute
    word = glossary.spelling(phrase.text, attribute)
    other = clause.other.text if clause.other else None
    if other and clause.kind != "rename":
        other = glossary.spelling(other)
    if len(known := glossary.attributes(word)) == 1:
        attribute = attribute or known[0]
    notes.say(Act(clause.kind, attribute, word, other))


def _relate(notes: Notes, clause: Clause, first: Phrase, second: Phrase) -> None:
    namer, glossary = notes.namer, notes.namer.glossary
    word, other = (_one(notes, phrase, "are" in clause.words) for phrase in (first, second))
    if word == other:  # "Gray means grey."
        word, other = first.text, second.text
    taught = glossary.attributes(other) or glossary.attributes(word)
    senses = taught or [sense for sense in namer.senses(other) if not lexicon.is_talk(word)]
    shared = [sense for sense in senses if sense in namer.senses(word)]
    attribute = next(iter(shared or senses), None)
    if clause.kind == "is_a" and attribute:
        other = " ".join(namer.bare(tuple(other.split()))) if attribute == SHAPE else other
        if not (taught and _classifies(notes, clause, attribute, word, other)):
            attribute = None
    if attribute:
        notes.say(Act("same_as" if clause.kind == "same_as" else "kind_of", attribute, word, other))
    else:  # "Life is a kind of game."
        notes.aside(NOISE)


def _one(notes: Notes, phrase: Phrase, plural: bool) -> str:
    """In "apples are fruits", the words are "apple" and "fruit"."""
    glossary, one = notes.namer.glossary, lexicon.singular(phrase.text)
    counted = plural and not glossary.find(phrase.text) and not phrase.verbatim
    named = glossary.find(one) or lexicon.is_common(one)
    return glossary.spelling(one if counted and named else phrase.text)


def _classifies(notes: Notes, clause: Clause, attribute: str, word: str, other: str) -> bool:
    """As "an apple is a fruit" does, and "apples are red" and "an apple is a treat" do not."""
    assert clause.name and clause.other
    if clause.ending == "?" or other in ("", word) or any(map(lexicon.is_talk, (word, other))):
        return False
    narrow, broad = notes.namer.senses(word), notes.namer.senses(other)
    one_of, plural = not _ARTICLES.isdisjoint(clause.other.lead), "are" in clause.words
    if attribute == COLOUR:  # "Crimson is a red", but not "grass is red".
        return one_of and COLOUR in narrow and COLOUR in broad
    if other in lexicon.OUTLINES or notes.namer.senses(other.split()[0]) == (COLOUR,):
        return False
    counted = plural or not _ARTICLES.isdisjoint(clause.name.lead)
    kind = attribute in narrow or (counted and not narrow)
    named = attribute in broad or other in lexicon.CATEGORIES
    return kind and ((one_of and not broad) or (named and (one_of or plural)))
