"""Interpret clauses about the scene as a whole: searches, commands, counts and the like."""

from dataclasses import replace

from dialogue_manager.acts import SEARCHES, Act, ActType, Verb
from dialogue_manager.language import lexicon
from dialogue_manager.language.clauses import REQUEST, Clause
from dialogue_manager.language.meaning import TurnPart
from dialogue_manager.language.parse_state import ParseState
from dialogue_manager.language.reference import Reference
from dialogue_manager.language.requests import Request

KINDS = (REQUEST, "survey", "count", "check_all", "verify", "follow_up", "query_about")


def read(state: ParseState, clause: Clause) -> None:
    """Add the acts of a clause of one of `KINDS` to the parse state."""
    reference = clause.references[0] if clause.references else Reference()
    if clause.kind == REQUEST:
        _request(state, clause)
    elif clause.kind == "survey":
        state.say(
            Act(ActType.LIST_OBJECTS)
            if state.context.several
            else Act(ActType.ASK, clause.attribute)
        )
    elif clause.kind == "count":
        state.turn_to(TurnPart(reference=reference))
        state.say(Act(ActType.HOW_MANY, other=reference.text or None))
    elif clause.kind == "verify" and reference.determiner != "the" and not reference.query.topic:
        whole = reference.merged(clause.references[1])  # "Is anything behind the cube?"
        state.turn_to(TurnPart(request=Request(Verb.CHECK, whole)))
        state.say(Act(ActType.FIND, word=" ".join(clause.words[1:])))
    elif clause.kind == "verify":
        state.turn_to(TurnPart(reference=reference, place=clause.references[1]))
        state.say(Act(ActType.VERIFY, other=" ".join(clause.words[1:])))
    elif clause.kind == "follow_up":
        _follow_up(state, reference)
    else:
        _question(state, clause, reference)


def _request(state: ParseState, clause: Clause) -> None:
    """Add the `find`, `command` or `refrain` act that reports a request."""
    request, said = clause.request, " ".join(clause.words)
    assert request
    state.turn_to(TurnPart(request=request))
    target = request.target
    state.meaning.clean &= not (request.unread or (target and target.unknown))
    if request.negated:
        state.say(Act(ActType.REFRAIN, other=said))
    elif request.verb not in SEARCHES or request.unread or not target:
        state.say(
            Act(ActType.COMMAND if request.verb not in SEARCHES else ActType.FIND, other=said)
        )
    elif not target.query.words_only or not all(label.applies for label in target.query.labels):
        state.say(Act(ActType.FIND, word=target.text))
    else:
        labels = target.query.labels
        given = (*target.unknown, *(label.word for label in labels))
        words = " ".join(sorted(given, key=target.text.find)) or target.text
        alone = len(labels) == 1 and not target.unknown
        state.say(Act(ActType.FIND, labels[0].attribute if alone else None, words))


def _question(state: ParseState, clause: Clause, reference: Reference) -> None:
    """Interpret a yes/no question about picked objects: "is the cube green?",
    "are they all blue?"
    """
    assert clause.name
    of_all = reference.query.plural and (state.context.several or clause.kind == "check_all")
    if of_all:
        state.turn_to(TurnPart(reference=reference))
    else:
        state.refer(reference)
    phrase = clause.name
    if of_all and lexicon.NOUN in state.namer.senses(one := lexicon.singular(phrase.words[-1])):
        phrase = replace(phrase, words=(*phrase.words[:-1], one), lead=("some",))
    names = state.namer.names(phrase)
    if not names:
        state.note_off_subject("noise")
    elif clause.other:  # "Is the cube red or blue?"
        state.say(Act(ActType.ASK, names[0].attribute))
    else:
        state.add(
            ActType.CHECK_ALL if of_all else ActType.POLAR,
            [n._replace(doubtful=False) for n in names],
        )


def _follow_up(state: ParseState, reference: Reference) -> None:
    """Interpret "and the cone?", which asks the last question again about something else."""
    asked = [said.act for said in state.parts[-1] if said.act.act in (ActType.ASK, ActType.POLAR)]
    questions = asked or state.context.last_question or (Act(ActType.ASK),)
    if questions[0].act in (ActType.HOW_MANY, ActType.CHECK_ALL):
        state.turn_to(TurnPart(reference=reference))
    elif questions[0].act == ActType.FIND:
        state.turn_to(TurnPart(request=Request(target=reference)))
        questions = (Act(ActType.FIND, word=reference.text),)
    else:
        state.refer(reference)
    for question in questions:
        state.say(replace(question, other=None))
