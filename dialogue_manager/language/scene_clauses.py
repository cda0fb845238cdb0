"""Clauses about the scene as a whole: searches, commands, counts and the like."""

from dataclasses import replace

from dialogue_manager.acts import SEARCHES, Act
from dialogue_manager.language import lexicon
from dialogue_manager.language.clauses import REQUEST, Clause
from dialogue_manager.language.meaning import Part
from dialogue_manager.language.notes import Notes
from dialogue_manager.language.reference import Reference
from dialogue_manager.language.requests import Request

KINDS = (REQUEST, "survey", "count", "check_all", "verify", "follow_up", "query_about")


def read(notes: Notes, clause: Clause) -> None:
    reference = clause.references[0] if clause.references else Reference()
    if clause.kind == REQUEST:
        _request(notes, clause)
    elif clause.kind == "survey":
        notes.say(Act("list_objects" if notes.context.several else "ask"))
    elif clause.kind == "count":
        notes.turn_to(Part(reference=reference))
        notes.say(Act("how_many", other=reference.text or None))
    elif clause.kind == "verify":
        notes.turn_to(Part(reference=reference, place=clause.references[1]))
        notes.say(Act("verify", other=" ".join(clause.words[1:])))
    elif clause.kind == "follow_up":
        _follow_up(notes, reference)
    else:
        _question(notes, clause, reference)


def _request(notes: Notes, clause: Clause) -> None:
    request, said = clause.request, " ".join(clause.words)
    assert request
    notes.turn_to(Part(request=request))
    target = request.target
    notes.meaning.clean &= not (request.unread or (target and target.unknown))
    if request.negated:
        notes.say(Act("refrain", other=said))
    elif request.verb not in SEARCHES or request.unread or not target:
        notes.say(Act("command" if request.verb not in SEARCHES else "find", other=said))
    elif not target.query.words_only or not all(label.applies for label in target.query.labels):
        notes.say(Act("find", word=target.text))
    else:
        labels = target.query.labels
        words = " ".join((*target.unknown, *(label.word for label in labels))) or target.text
        alone = len(labels) == 1 and not target.unknown
        notes.say(Act("find", labels[0].attribute if alone else None, words))


def _question(notes: Notes, clause: Clause, reference: Reference) -> None:
    """As "is the cube green?" and "are they all blue?" are."""
    assert clause.name
    of_all = reference.query.plural and (notes.context.several or clause.kind == "check_all")
    if of_all:
        notes.turn_to(Part(reference=reference))
    else:
        notes.refer(reference)
    phrase = clause.name
    if of_all and lexicon.SHAPE in notes.namer.senses(one := lexicon.singular(phrase.words[-1])):
        phrase = replace(phrase, words=(*phrase.words[:-1], one), lead=("some",))
    names = notes.namer.names(phrase)
    if not names:
        notes.aside("noise")
    elif clause.other:  # "Is the cube red or blue?"
        notes.say(Act("ask", names[0].attribute))
    else:
        notes.add("check_all" if of_all else "polar", [n._replace(doubtful=False) for n in names])


def _follow_up(notes: Notes, reference: Reference) -> None:
    """ "And the cone?" asks the last question again, of something else."""
    asked = [said.act for said in notes.parts[-1] if said.act.act in ("ask", "polar")]
    questions = asked or notes.context.last_question or (Act("ask"),)
    if questions[0].act in ("how_many", "check_all"):
        notes.turn_to(Part(reference=reference))
    elif questions[0].act == "find":
        notes.turn_to(Part(request=Request(target=reference)))
        questions = (Act("find", word=reference.text),)
    else:
        notes.refer(reference)
    for question in questions:
        notes.say(replace(question, other=None))
