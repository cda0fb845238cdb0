"""Interpret clauses about words themselves: forgetting, renaming, and how two words overlap."""

from dialogue_manager.acts import Act, ActType
from dialogue_manager.language import lexicon
from dialogue_manager.language.clauses import NOISE, Clause, Phrase
from dialogue_manager.language.lexicon import COLOUR, NOUN
from dialogue_manager.language.parse_state import ParseState

RELATIONS = ("kind_of", "same_as", "is_a")
EDITS = ("forget", "rename", "merge", *RELATIONS)
_ARTICLES = frozenset(("a", "an"))


def edit(state: ParseState, clause: Clause, phrase: Phrase) -> None:
    if clause.kind in RELATIONS and clause.other:
        _relate(state, clause, phrase, clause.other)
        return
    glossary, attribute = state.namer.glossary, clause.attribute
    word = glossary.spelling(phrase.text, attribute)
    other = clause.other.text if clause.other else None
    if other and clause.kind != "rename":
        other = glossary.spelling(other)
    if len(known := glossary.attributes(word)) == 1:
        attribute = attribute or known[0]
    state.say(Act(clause.kind, attribute, word, other))


def _relate(state: ParseState, clause: Clause, first: Phrase, second: Phrase) -> None:
    """Add a `kind_of` or `same_as` act, if the two words can be of one attribute."""
    namer, glossary = state.namer, state.namer.glossary
    word, other = (
        _singular_word(state, phrase, "are" in clause.words) for phrase in (first, second)
    )
    if word == other:  # "Gray means grey."
        word, other = first.text, second.text
    taught = glossary.attributes(other) or glossary.attributes(word)
    senses = taught or [sense for sense in namer.senses(other) if not lexicon.is_abstract(word)]
    shared = [sense for sense in senses if sense in namer.senses(word)]
    attribute = next(iter(shared or senses), None)
    if clause.kind == "is_a" and attribute:
        other = " ".join(namer.bare(tuple(other.split()))) if attribute == NOUN else other
        if not (taught and _classifies(state, clause, attribute, word, other)):
            attribute = None
    if attribute:
        state.say(
            Act(ActType.SAME_AS if clause.kind == "same_as" else "kind_of", attribute, word, other)
        )
    else:  # "Life is a kind of game."
        state.note_off_subject(NOISE)


def _singular_word(state: ParseState, phrase: Phrase, plural: bool) -> str:
    """Return a phrase's word in the singular: "apples are fruits" gives "apple" and "fruit"."""
    glossary, one = state.namer.glossary, lexicon.singular(phrase.text)
    counted = plural and not glossary.find(phrase.text) and not phrase.verbatim
    named = glossary.find(one) or lexicon.is_common(one)
    return glossary.spelling(one if counted and named else phrase.text)


def _classifies(state: ParseState, clause: Clause, attribute: str, word: str, other: str) -> bool:
    """Tell whether "X is a Y" makes X a kind of Y.

    "An apple is a fruit" does; "apples are red" and "an apple is a treat" do not.
    """
    assert clause.name and clause.other
    if clause.ending == "?" or other in ("", word) or any(map(lexicon.is_abstract, (word, other))):
        return False
    narrow, broad = state.namer.senses(word), state.namer.senses(other)
    one_of, plural = not _ARTICLES.isdisjoint(clause.other.lead), "are" in clause.words
    if attribute == COLOUR:  # "Crimson is a red", but not "grass is red".
        return one_of and COLOUR in narrow and COLOUR in broad
    if other in lexicon.OUTLINES or state.namer.senses(other.split()[0]) == (COLOUR,):
        return False
    counted = plural or not _ARTICLES.isdisjoint(clause.name.lead)
    kind = attribute in narrow or (counted and not narrow)
    named = attribute in broad or other in lexicon.CATEGORIES
    return kind and ((one_of and not broad) or (named and (one_of or plural)))
