"""Interpret clauses that give, deny or suggest a word for the object."""

from dataclasses import replace

from rapidfuzz.distance import Indel

from dialogue_manager.acts import Act, ActType
from dialogue_manager.language import lexicon
from dialogue_manager.language.clauses import NOISE, Clause, Phrase
from dialogue_manager.language.lexicon import COLOUR, INDIVIDUAL, NOUN, TRAIT
from dialogue_manager.language.parse_state import ParseState
from dialogue_manager.language.repairs import REPAIR
from dialogue_manager.language.senses import Name

_CORRECTIONS = ("repair", "retract", "no")
_GUESSING = frozenset(("maybe", "perhaps", "possibly", "probably"))
_LEAST_LIKENESS = 0.3
"""How similar a spelling must be to the word that was heard. "Sako" and "psycho" score 0.4."""


def statement(state: ParseState, kind: str, clause: Clause, phrase: Phrase) -> None:
    """Add the `inform`, `reject` or `polar` acts of a clause, unless it is only a remark."""
    last = state.index == len(state.clauses) - 1
    if (
        last
        and lexicon.SHADES.issuperset(phrase.words)
        and _trails_off(state, kind, clause, phrase)
    ):
        unfinished(state, clause)
        return
    if state.context.several and _is_about_another(state, kind, clause):
        state.note_off_subject("chat" if kind == "describe" else NOISE)
        return
    names = _names(state, kind, clause, phrase)
    runs_on = not last and not clause.ending
    unsure = any(name.doubtful or not name.attribute for name in names)
    verb = runs_on and unsure and len(phrase.words) == 1 and lexicon.is_common(phrase.text)
    verb |= _follows_its_subject(state, phrase)
    exclaims = phrase.words[0] in lexicon.OPINIONS and not phrase.lead  # "Nice mug!"
    exclaims &= [name.attribute for name in names] == [NOUN]
    if kind in ("fragment", "qualify") and (state.after_a_verb or verb or exclaims):
        names = []
    state.after_a_verb = kind == "fragment" and not names and runs_on
    if names and kind in ("describe", "fragment", "qualify"):
        names = [name for name in names if not _adds_nothing(state, phrase, name)]
        if not names:
            return
    if kind == "deny" and clause.other:
        names += _names(state, kind, clause, clause.other)
    cut_short = runs_on and state.clauses[state.index + 1].kind == NOISE
    if cut_short and not phrase.lead and lexicon.is_english(phrase.words[-1]):
        # "The colour is hard to see."
        names = [name for name in names if state.namer.senses(name.word.split()[-1])]
    if names and all(name.attribute == TRAIT for name in names) and _is_a_remark(state, phrase):
        names = []
    if not names or not lexicon.OPINIONS.isdisjoint(phrase.words) or "my" in phrase.lead:
        remark = any(lexicon.is_abstract(w) or w in lexicon.OPINIONS for w in phrase.words)
        state.note_off_subject("chat" if names or remark or kind != "fragment" else NOISE)
    if kind in ("deny", "query"):  # "Not my mug" does not say that it is no mug.
        names = [name for name in names if name.attribute == INDIVIDUAL] or names
    if kind == "deny":
        # "Not a red cube" does not say which of the two it is not.
        unclear = len({name.attribute for name in names}) > 1 and not clause.other
        state.add(ActType.REJECT, [name._replace(doubtful=unclear) for name in names])
    elif kind == "query" or (clause.ending == "?" and not _is_spoken_answer(state, kind)):
        state.add(ActType.POLAR, [name._replace(doubtful=False) for name in names])
    else:
        if phrase.spelled and state.parts[-1]:
            state.say(REPAIR)
        state.add(ActType.INFORM, names)
        if names and kind == "define":
            state.meaning.defined = True
        if names and kind != "fragment":
            state.framed(kind == "define" or bool(clause.references))


def _is_about_another(state: ParseState, kind: str, clause: Clause) -> bool:
    """Tell whether a clause, such as "there is a ball", is about an object other than the topic."""
    if kind not in ("fragment", "qualify"):
        return clause.words[0] == "there" and not clause.references
    answers = bool(state.context.asked) and len(state.clauses) == 1
    placed = any(
        each.kind in ("detail", "turn_to") and each.words[0] != "with" for each in state.clauses
    )
    return (
        clause.words[0] == "the" or (placed and clause.words[0] not in ("a", "an", "it", "this"))
    ) and not answers


def _is_a_remark(state: ParseState, phrase: Phrase) -> bool:
    """Tell whether an adjective is only a remark: "that's remarkable", "it's dark in here"."""
    clause, following = state.clause, state.clauses[state.index + 1 : state.index + 2]
    if clause.attribute or any(map(state.namer.glossary.find, phrase.words)):
        return False
    if following and not clause.ending and following[0].words[0] in ("in", "for", "here", "to"):
        return True
    listed = not (lexicon.TRAITS | lexicon.MATERIALS).isdisjoint(phrase.words)
    return not listed and clause.words[0] not in ("it", "its", "they")


def _follows_its_subject(state: ParseState, phrase: Phrase) -> bool:
    """Tell whether the phrase starts with a verb, as in "it erases pencil"."""
    before, first = state.clauses[state.index - 1], phrase.words[0]
    if not state.index or before.ending or before.words not in (("it",), ("this",), ("they",)):
        return False
    return (
        not (phrase.lead or state.namer.senses(first))
        and lexicon.is_common(first)
        and (first.endswith("s") or before.words == ("they",))
    )


def _adds_nothing(state: ParseState, phrase: Phrase, name: Name) -> bool:
    """Tell whether a noun is vaguer than one just given: "a fruit", "round", "possibly bread"."""
    earlier = state.nouns_given()
    if name.attribute != NOUN or not earlier:
        return False
    vaguer = lexicon.is_vague(name.word) and not lexicon.is_vague(earlier[-1])
    return vaguer or not _GUESSING.isdisjoint(phrase.lead)


def unfinished(state: ParseState, clause: Clause) -> None:
    """Keep a last clause that broke off, so that the next turn can finish it."""
    if state.index == len(state.clauses) - 1:
        state.meaning.unfinished = " ".join(clause.words)
        state.say(Act(ActType.FOCUS, clause.attribute))


def respelled(state: ParseState, kind: str, phrase: Phrase) -> bool:
    """Take a spelling as a rename of the word just learned, and return whether it was one."""
    heard = state.context.new_word
    if heard is None or any(item.act.act == ActType.INFORM for item in state.parts[-1]):
        return False
    senses = state.namer.senses(phrase.text)
    alike = Indel.normalized_similarity(phrase.text, heard.word) >= _LEAST_LIKENESS
    if kind != "spell" and not (alike and (not senses or heard.attribute in senses)):
        return False
    state.parts[-1] = [item for item in state.parts[-1] if item.act != Act(ActType.REJECT)]
    state.say(Act(ActType.RENAME, heard.attribute, heard.word, phrase.text))
    return True


def _names(state: ParseState, kind: str, clause: Clause, phrase: Phrase) -> list[Name]:
    if clause.attribute and kind != "lean":
        return state.namer.defined(phrase, clause.attribute)
    if kind == "fragment" and (attribute := _being_corrected(state, phrase)):
        return state.namer.defined(phrase, attribute)
    if fuller := _restored(state, phrase):
        return [fuller]
    phrase = _singular(state, phrase, plural="are" in clause.words)
    if kind == "qualify" and clause.words[0] == "in" and not lexicon.is_colour(phrase.text):
        known = state.namer.glossary.find(phrase.text, COLOUR)
        return [Name(COLOUR, known.word)] if known else []
    if kind == "qualify" and all(map(state.namer.adjective, phrase.words)):
        phrase = replace(phrase, lead=())  # "A shiny one."
    likely_attribute = COLOUR if kind == "qualify" else clause.attribute
    if "shade" in phrase.lead or not state.namer.glossary.find(phrase.text, likely_attribute):
        return state.namer.names(phrase, likely_attribute, framed=kind != "fragment")
    return state.namer.names(phrase, likely_attribute)


def _being_corrected(state: ParseState, phrase: Phrase) -> str | None:
    """Find the attribute of a correction: in "the shape is ball, I mean orange", it is shape."""
    before = state.clauses[max(state.index - 2, 0) : state.index]
    if len(before) < 2 or before[0].kind != "define" or before[1].kind not in _CORRECTIONS:
        return None
    attribute = before[0].attribute
    names = state.namer.names(phrase, attribute)
    return attribute if [name.attribute for name in names] == [attribute] else None


def _restored(state: ParseState, phrase: Phrase) -> Name | None:
    """Recognise a correction that restores a dropped word: "no, a large clamp" after "a clamp"."""
    if state.index and state.clauses[state.index - 1].kind in _CORRECTIONS:
        for attribute, word in state.context.told.items():
            extra = phrase.text.removesuffix(f" {word}")
            if extra != phrase.text and all(map(lexicon.is_description, extra.split())):
                return Name(attribute, phrase.text)
    return None


def _singular(state: ParseState, phrase: Phrase, plural: bool) -> Phrase:
    """Put a plural noun in the singular: "these are cubes" teaches "cube"."""
    one = lexicon.singular(phrase.words[-1])
    if one == phrase.words[-1] or state.namer.glossary.find(phrase.words[-1]):
        return phrase
    if NOUN in state.namer.senses(one) and "of" not in phrase.words and not phrase.verbatim:
        return replace(phrase, words=(*phrase.words[:-1], one), lead=(*phrase.lead, "some"))
    return replace(phrase, lead=(*phrase.lead, "some")) if plural else phrase


def _trails_off(state: ParseState, kind: str, clause: Clause, phrase: Phrase) -> bool:
    """Tell whether a phrase that ends in a shade, such as "it's dark", is unfinished."""
    if TRAIT in state.context.attributes and lexicon.is_trait(phrase.text) and not phrase.lead:
        return clause.ending == "..."  # "It's light."
    whole = kind == "define" or (state.namer.senses(phrase.text) and phrase.lead)
    if kind == "fragment" and state.parts[-1] and clause.ending != "...":
        return False
    return clause.ending == "..." or not (whole or state.namer.glossary.find(phrase.text))


def _is_spoken_answer(state: ParseState, kind: str) -> bool:
    """Tell whether a clause is a spoken answer, on which a recogniser's question mark means
    nothing.
    """
    return state.context.spoken and bool(state.context.asked or kind != "fragment")
