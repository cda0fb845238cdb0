"""Interpret clauses that add to a name: "with a blue lid", "made of wood", "it's mine"."""

from dataclasses import replace

from dialogue_manager.acts import Act, ActType
from dialogue_manager.language import lexicon, qualities, statements
from dialogue_manager.language.clauses import Clause
from dialogue_manager.language.lexicon import INDIVIDUAL, NOUN, TRAIT
from dialogue_manager.language.parse_state import ParseState
from dialogue_manager.language.senses import Name

KINDS = ("has", "made_of", "belongs", "named", "ask_trait", "ask_individual")
_POSSESSIVES = {"mine": "my", "me": "my", "yours": "your", "you": "your"}
_HAVING = ("with", "has", "have")


def read(state: ParseState, clause: Clause) -> None:
    """Add the acts of a clause of one of `KINDS` to the parse state."""
    namer, phrase = state.namer, clause.name
    if clause.kind.startswith("ask"):
        state.say(Act(ActType.ASK, TRAIT if clause.kind == "ask_trait" else INDIVIDUAL))
        return
    if clause.kind == "named" and phrase and not _is_a_proper_name(state, clause, phrase.text):
        if clause.words[0] == "called" and state.nouns_given():  # "A fruit called guava."
            state.start_repair()
            phrase = replace(phrase, lead=("a",))
        statements.statement(state, "describe", clause, phrase)
        return
    if clause.kind == "has":
        names = features(state, clause)
    elif clause.kind == "named" and phrase:
        names = [Name(INDIVIDUAL, phrase.text)]
    elif clause.kind == "made_of" and phrase:
        words = phrase.words[: phrase.words.index("of")] if "of" in phrase.words else phrase.words
        # "Stainless steel and plastic" is steel and plastic.
        heads = [part.split()[-1] for part in " ".join(words).split(" and ")]
        names = [
            Name(TRAIT, w)
            for w in heads
            if TRAIT in namer.attributes and not lexicon.is_abstract(w)
        ]
    else:
        noun = next(iter(state.nouns_given()), state.context.noun)
        names = qualities.individual(namer, _owner(clause), noun)
    if not names:
        state.note_off_subject("chat")
    elif clause.words[0] in ("is", "are", "does") or clause.ending == "?":
        state.add(ActType.POLAR, names)
    else:
        state.add(ActType.REJECT if "not" in clause.words[:3] else ActType.INFORM, names)
        state.framed(pointed=False)


def features(state: ParseState, clause: Clause) -> list[Name]:
    """List the colours and markings that a "with" or "has" clause gives the object."""
    start = next((i for i, word in enumerate(clause.words) if word in _HAVING), None)
    if start is None or not {"no", "not"}.isdisjoint(clause.words):
        return []
    return qualities.features(state.namer, clause.words[start + 1 :])


def _owner(clause: Clause) -> str:
    if clause.name is None:
        return _POSSESSIVES.get(clause.words[-1], "our")
    return " ".join((*clause.name.lead[-1:], f"{clause.name.text}'s"))


def _is_a_proper_name(state: ParseState, clause: Clause, text: str) -> bool:
    """Tell whether "it's called sako" names this one thing, rather than giving its noun."""
    context, senses = state.context, state.namer.senses(text)
    if INDIVIDUAL not in context.attributes or lexicon.is_abstract(text):
        return False
    if INDIVIDUAL in senses or (
        not senses and {"name", "named"} & set(clause.words) and context.noun
    ):
        return True
    denied = any(said.act.act == ActType.REJECT for said in state.parts[-1])
    nouns = state.nouns_given()
    if nouns:
        return not senses and not lexicon.is_vague(nouns[-1])
    awaited = denied or (NOUN in context.asked and NOUN not in context.proposed)
    return not senses and context.noun is not None and not awaited
