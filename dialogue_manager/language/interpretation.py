"""Interpret each clause as acts, in the light of what is known and what was asked."""

from collections.abc import Sequence
from dataclasses import replace

from dialogue_manager.acts import VERDICTS, Act, ActType
from dialogue_manager.language import (
    edit_clauses,
    lexicon,
    property_clauses,
    scene_clauses,
    statements,
    subject_clauses,
)
from dialogue_manager.language.clauses import NOISE, Clause, Phrase
from dialogue_manager.language.lexicon import COLOUR, NOUN
from dialogue_manager.language.meaning import Context
from dialogue_manager.language.parse_state import ParseState
from dialogue_manager.language.repairs import REPAIR, RETRACT, Said

_MARKS = {"repair": REPAIR, "retract": RETRACT}
_ASIDES = (NOISE, "chat", "wait", "goodbye")
_ABOUT = {"describe_about": "describe", "deny_about": "deny"}
_TEACHING_OPENINGS = (("this", "is"), ("the", COLOUR), ("the", NOUN))
_WEAK_YES = frozenset(("praise", "okay"))
_TAKING_BACK = ("undo", "cancel", "cancel_that")
_SHRUGS = frozenset(("maybe", "perhaps"))
_BOTH = frozenset(("both", "neither", "and"))


def read(clauses: Sequence[Clause], context: Context) -> ParseState:
    """Interpret a turn's clauses, and return the acts for each object that they are about."""
    state = ParseState(clauses, context)
    for clause in clauses:
        if clause.kind in ("gloss", "define") and clause.name and clause.attribute:
            last = clause.name.words[-1]
            if not (lexicon.is_description(last) or lexicon.is_abstract(last)):
                state.namer.hints[clause.name.text] = clause.attribute
    for clause in state.each_clause():
        if clause.kind not in _WEAK_YES:
            _read(state, clause)
    kinds, meaning = {clause.kind for clause in clauses}, state.meaning
    _add_weak_yes(state, kinds & _WEAK_YES)
    if clauses and all(word in _SHRUGS for clause in clauses for word in clause.words):
        state.parts[0].append(Said(Act(ActType.DO_NOT_KNOW)))
    meaning.lost |= kinds - {"link"} == {"detail"} and not state.parts[0]
    if not meaning.pointed and kinds & {"detail", "mention"}:  # "There's a red car in the street."
        meaning.framed = False
        meaning.clean &= "detail" not in kinds
    opening = tuple(word for clause in clauses[:2] for word in clause.words)[:2]
    meaning.attempted = opening in _TEACHING_OPENINGS
    return state


def _read(state: ParseState, clause: Clause) -> None:
    """Interpret one clause, by its kind."""
    if clause.kind in scene_clauses.KINDS:
        scene_clauses.read(state, clause)
        return
    if clause.kind in property_clauses.KINDS:
        property_clauses.read(state, clause)
        return
    if clause.references and clause.kind != NOISE:
        state.refer(clause.references[0])
    kind = _ABOUT.get(clause.kind, clause.kind)
    if kind == "unsure" and clause.name and "of" in clause.name.words:
        # "A jar of jam or honey" is a jar either way.
        container = clause.name.words[: clause.name.words.index("of")]
        statements.statement(state, "describe", clause, replace(clause.name, words=container))
    elif kind in _ASIDES or kind == "unsure":
        state.note_off_subject(kind)
    elif kind in _MARKS:
        state.say(_MARKS[kind])
    elif kind in _TAKING_BACK and any(s.act.act == ActType.INFORM for s in state.parts[-1]):
        state.say(RETRACT)
    elif kind == "cancel_that":
        state.say(Act(ActType.UNDO if state.context.undoable else ActType.CANCEL))
    elif kind == "both":
        _both(state)
    elif kind in ("yes", "no") or (kind == "it_is" and state.context.proposed):
        _verdict(state, "reject" if kind == "no" else "ack", clause)
    elif kind in ("it_is", "unfinished"):
        statements.unfinished(state, clause)
    elif kind == "attribute":
        _attribute(state, clause)
    elif kind in ("ask", "ask_about"):
        _ask(state, clause)
    elif clause.name:
        _named(state, kind, clause, clause.name)
    elif kind == "detail":
        _detail(state, clause)
    elif kind == "turn_to":
        state.say(Act(ActType.FOCUS, other=clause.references[0].text))
    elif kind != "link":
        state.say(Act(kind, clause.attribute))


def _named(state: ParseState, kind: str, clause: Clause, phrase: Phrase) -> None:
    """Interpret a clause that has a name in it."""
    if kind in edit_clauses.EDITS:
        edit_clauses.edit(state, clause, phrase)
    elif kind == "define_both" and clause.other:
        for attribute, name in ((COLOUR, phrase), (NOUN, clause.other)):
            statements.statement(state, "define", replace(clause, attribute=attribute), name)
    elif kind == "possessor" and state.context.several and clause.words[0] == "the":
        state.note_off_subject(NOISE)
    elif kind == "possessor":
        subject_clauses.topic(state, phrase)
        if state.nouns_given():
            state.add(ActType.INFORM, property_clauses.features(state, clause))
    elif kind == "gloss":
        subject_clauses.gloss(state, clause, phrase)
    elif (kind == "spell" or phrase.spelled) and statements.respelled(state, kind, phrase):
        pass
    elif kind in ("subject", "identify") and clause.other:
        subject_clauses.subject(state, kind, clause.other, phrase)
    else:
        statements.statement(state, kind, clause, phrase)


def _detail(state: ParseState, clause: Clause) -> None:
    """Add "with a blue lid" to what has just been taught."""
    said = state.parts[-1]
    follows = (
        said[-1].act.act in (ActType.INFORM, ActType.ACK) if said else bool(state.context.told)
    )
    if follows and clause.words[0] == "with":
        state.add(ActType.INFORM, property_clauses.features(state, clause))


def _verdict(state: ParseState, act: str, clause: Clause) -> None:
    """Interpret a yes or a no, which may name the word or attribute that it is about."""
    names = state.namer.names(clause.name, framed=False) if clause.name else []
    if clause.name and not any(name.attribute and not name.doubtful for name in names):
        state.meaning.clean = False
        return
    mere_praise = act == ActType.ACK and {"right", "correct"}.isdisjoint(clause.words)
    if mere_praise and any(name.word not in state.mentioned() for name in names):
        state.meaning.clean = False  # "Coffee is good."
        return
    state.meaning.firm = True
    both = not _BOTH.isdisjoint(clause.words) and not names and not clause.attribute
    for attribute in (both and state.context.proposed) or [clause.attribute] * (not names):
        state.say(Act(act, attribute))
    for name in names:
        news = act == ActType.ACK and name.word not in state.mentioned()
        state.add(ActType.INFORM if news else act, [name])


def _both(state: ParseState) -> None:
    """Interpret "both" as the answer to which word is wrong."""
    if not state.context.disputed:
        state.note_off_subject(NOISE)
    for attribute in state.context.told if state.context.disputed else ():
        state.say(Act(ActType.REJECT, attribute))


def _add_weak_yes(state: ParseState, kinds: set[str]) -> None:
    """Take "okay" or "great" as a yes, if the turn has no plainer verdict."""
    said = state.parts[0]
    if not kinds or any(item.act.act in VERDICTS for item in said):
        return
    others = {item.act.act for item in said} - {"thank"}
    beside_teaching = "praise" in kinds and others <= {"inform", "ask", "clarify", "next"}
    if state.meaning.clean and (not others or beside_teaching or not state.context.proposed):
        said.insert(0, Said(Act(ActType.ACK), clause=-1))


def _attribute(state: ParseState, clause: Clause) -> None:
    """Interpret a bare "the colour" or "it's a shape", which is about the word in doubt if any."""
    said = state.parts[-1]
    if said and said[-1].act.act == ActType.INFORM and not said[-1].act.attribute:
        said[-1] = said[-1]._replace(act=replace(said[-1].act, attribute=clause.attribute))
    elif state.context.disputed and clause.attribute in state.context.told:
        state.say(Act(ActType.REJECT, clause.attribute))
    elif state.context.unplaced:
        state.say(Act(ActType.CLARIFY, clause.attribute, state.context.unplaced[0]))
    else:
        state.say(Act(ActType.CLARIFY if "is" in clause.words else "focus", clause.attribute))


def _ask(state: ParseState, clause: Clause) -> None:
    attribute = clause.attribute
    if state.context.unplaced and attribute and state.context.spoken and len(clause.words) < 3:
        _attribute(state, clause)
        return
    if clause.other:  # "Is it red or blue?"
        names = state.namer.names(clause.other, framed=False)
        attribute = names[0].attribute if names else None
    state.say(Act(ActType.ASK, attribute))
