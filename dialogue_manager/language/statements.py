"""Clauses that give, deny or suggest a word for the object."""

from dataclasses import replace

from rapidfuzz.distance import Indel

from dialogue_manager.acts import Act
from dialogue_manager.language import lexicon
from dialogue_manager.language.clauses import NOISE, Clause, Phrase
from dialogue_manager.language.lexicon import COLOUR, SHAPE
from dialogue_manager.language.notes import Notes
from dialogue_manager.language.repairs import REPAIR
from dialogue_manager.language.senses import Name

_CORRECTIONS = ("repair", "retract", "no")
_GUESSING = frozenset(("maybe", "perhaps", "possibly", "probably"))
_LEAST_LIKENESS = 0.3
"""Of a spelling to the word that was heard: "sako" and "psycho" have 0.4."""


def statement(notes: Notes, kind: str, clause: Clause, phrase: Phrase) -> None:
    last = notes.index == len(notes.clauses) - 1
    if (
        last
        and lexicon.SHADES.issuperset(phrase.words)
        and _trails_off(notes, kind, clause, phrase)
    ):
        unfinished(notes, clause)
        return
    names = _names(notes, kind, clause, phrase)
    runs_on = not last and not clause.ending
    unsure = any(name.doubtful or not name.attribute for name in names)
    verb = runs_on and unsure and len(phrase.words) == 1 and lexicon.is_common(phrase.text)
    verb |= _follows_its_subject(notes, phrase)
    exclaims = phrase.words[0] in lexicon.OPINIONS and not phrase.lead  # "Nice mug!"
    exclaims &= [name.attribute for name in names] == [SHAPE]
    if kind in ("fragment", "qualify") and (notes.after_a_verb or verb or exclaims):
        names = []
    notes.after_a_verb = kind == "fragment" and not names and runs_on
    if names and kind in ("describe", "fragment", "qualify"):
        names = [name for name in names if not _adds_nothing(notes, phrase, name)]
        if not names:
            return
    if kind == "deny" and clause.other:
        names += _names(notes, kind, clause, clause.other)
    cut_short = runs_on and notes.clauses[notes.index + 1].kind == NOISE
    if cut_short and not phrase.lead and lexicon.is_english(phrase.words[-1]):
        # "The colour is hard to see."
        names = [name for name in names if notes.namer.senses(name.word.split()[-1])]
    if not names or not lexicon.OPINIONS.isdisjoint(phrase.words) or "my" in phrase.lead:
        remark = any(lexicon.is_talk(w) or w in lexicon.OPINIONS for w in phrase.words)
        notes.aside("chat" if names or remark or kind != "fragment" else NOISE)
    if kind == "deny":
        # "Not a red cube" does not say which of the two it is not.
        unclear = len({name.attribute for name in names}) > 1 and not clause.other
        notes.add("reject", [name._replace(doubtful=unclear) for name in names])
    elif kind == "query" or (clause.ending == "?" and not _answers(notes, kind)):
        notes.add("polar", [name._replace(doubtful=False) for name in names])
    else:
        if phrase.spelled and notes.parts[-1]:
            notes.say(REPAIR)
        notes.add("inform", names)
        if names and kind == "define":
            notes.meaning.defined = True
        if names and kind != "fragment":
            notes.framed(kind == "define" or bool(clause.place))


def _follows_its_subject(notes: Notes, phrase: Phrase) -> bool:
    """As the verb does in "it erases pencil"."""
    before, first = notes.clauses[notes.index - 1], phrase.words[0]
    if not notes.index or before.ending or before.words not in (("it",), ("this",), ("they",)):
        return False
    return (
        not (phrase.lead or notes.namer.senses(first))
        and lexicon.is_common(first)
        and (first.endswith("s") or before.words == ("they",))
    )


def _adds_nothing(notes: Notes, phrase: Phrase, name: Name) -> bool:
    """ "It is a fruit", "it is round" and "possibly bread" do not replace a name just given."""
    earlier = notes.shapes_given()
    if name.attribute != SHAPE or not earlier:
        return False
    vaguer = lexicon.is_vague(name.word) and not lexicon.is_vague(earlier[-1])
    return vaguer or not _GUESSING.isdisjoint(phrase.lead)


def unfinished(notes: Notes, clause: Clause) -> None:
    if notes.index == len(notes.clauses) - 1:
        notes.meaning.unfinished = " ".join(clause.words)
        notes.say(Act("focus", clause.attribute))


def respelled(notes: Notes, kind: str, phrase: Phrase) -> bool:
    heard = notes.context.new_word
    if heard is None or any(item.act.act == "inform" for item in notes.parts[-1]):
        return False
    senses = notes.namer.senses(phrase.text)
    alike = Indel.normalized_similarity(phrase.text, heard.word) >= _LEAST_LIKENESS
    if kind != "spell" and not (alike and (not senses or heard.attribute in senses)):
        return False
    notes.parts[-1] = [item for item in notes.parts[-1] if item.act != Act("reject")]
    notes.say(Act("rename", heard.attribute, heard.word, phrase.text))
    return True


def _names(notes: Notes, kind: str, clause: Clause, phrase: Phrase) -> list[Name]:
    if clause.attribute and kind != "lean":
        return notes.namer.defined(phrase, clause.attribute)
    if kind == "fragment" and (attribute := _being_corrected(notes, phrase)):
        return notes.namer.defined(phrase, attribute)
    if fuller := _restored(notes, phrase):
        return [fuller]
    phrase = _one_of(notes, phrase, plural="are" in clause.words)
    if clause.words[0] == "in" and not lexicon.is_colour(phrase.text):
        known = notes.namer.glossary.find(phrase.text, COLOUR)
        return [Name(COLOUR, known.word)] if known else []
    leaning = COLOUR if kind == "qualify" else clause.attribute
    if "shade" in phrase.lead or not notes.namer.glossary.find(phrase.text, leaning):
        return notes.namer.names(phrase, leaning, framed=kind != "fragment")
    return notes.namer.names(phrase, leaning)


def _being_corrected(notes: Notes, phrase: Phrase) -> str | None:
    """In "the shape is ball, I mean orange", the orange is a shape too."""
    before = notes.clauses[max(notes.index - 2, 0) : notes.index]
    if len(before) < 2 or before[0].kind != "define" or before[1].kind not in _CORRECTIONS:
        return None
    attribute = before[0].attribute
    names = notes.namer.names(phrase, attribute)
    return attribute if [name.attribute for name in names] == [attribute] else None


def _restored(notes: Notes, phrase: Phrase) -> Name | None:
    """After "a clamp, got it", "no, a large clamp" insists on the word that was left out."""
    if notes.index and notes.clauses[notes.index - 1].kind in _CORRECTIONS:
        for attribute, word in notes.context.told.items():
            extra = phrase.text.removesuffix(f" {word}")
            if extra != phrase.text and all(map(lexicon.is_description, extra.split())):
                return Name(attribute, phrase.text)
    return None


def _one_of(notes: Notes, phrase: Phrase, plural: bool) -> Phrase:
    """In "these are cubes", the word is "cube"."""
    one = lexicon.singular(phrase.words[-1])
    if one == phrase.words[-1] or notes.namer.glossary.find(phrase.words[-1]):
        return phrase
    if SHAPE in notes.namer.senses(one) and "of" not in phrase.words and not phrase.verbatim:
        return replace(phrase, words=(*phrase.words[:-1], one), lead=(*phrase.lead, "some"))
    return replace(phrase, lead=(*phrase.lead, "some")) if plural else phrase


def _trails_off(notes: Notes, kind: str, clause: Clause, phrase: Phrase) -> bool:
    whole = kind == "define" or (notes.namer.senses(phrase.text) and phrase.lead)
    if kind == "fragment" and notes.parts[-1] and clause.ending != "...":
        return False
    return clause.ending == "..." or not (whole or notes.namer.glossary.find(phrase.text))


def _answers(notes: Notes, kind: str) -> bool:
    """A recogniser's question mark on an answer means nothing."""
    return notes.context.spoken and bool(notes.context.asked or kind != "fragment")
