"""Gives each clause its meaning, in the light of what is known and what was asked."""

from collections.abc import Sequence
from dataclasses import replace

from colour_learner.values import Label
from dialogue_manager.acts import VERDICTS, Act
from dialogue_manager.language import edits, lexicon, statements, subjects
from dialogue_manager.language.clauses import NOISE, Clause, Phrase
from dialogue_manager.language.lexicon import COLOUR, SHAPE
from dialogue_manager.language.meaning import Context
from dialogue_manager.language.notes import Notes
from dialogue_manager.language.repairs import REPAIR, RETRACT, Said

_MARKS = {"repair": REPAIR, "retract": RETRACT}
_ASIDES = (NOISE, "chat", "wait", "goodbye")
_ABOUT = {"describe_about": "describe", "deny_about": "deny", "query_about": "query"}
_TEACHING_OPENINGS = (("this", "is"), ("the", COLOUR), ("the", SHAPE))
_WEAK_YES = frozenset(("praise", "okay"))
_SHRUGS = frozenset(("maybe", "perhaps"))
_BOTH = frozenset(("both", "neither", "and"))


def read(clauses: Sequence[Clause], context: Context) -> Notes:
    notes = Notes(clauses, context)
    for clause in clauses:
        if clause.kind in ("gloss", "define") and clause.name and clause.attribute:
            last = clause.name.words[-1]
            if not (lexicon.is_description(last) or lexicon.is_talk(last)):
                notes.namer.hints[clause.name.text] = clause.attribute
    for notes.index, clause in enumerate(clauses):
        if clause.kind not in _WEAK_YES:
            _read(notes, clause)
    kinds, meaning = {clause.kind for clause in clauses}, notes.meaning
    _add_weak_yes(notes, kinds & _WEAK_YES)
    if clauses and all(word in _SHRUGS for clause in clauses for word in clause.words):
        notes.parts[0].append(Said(Act("do_not_know")))
    meaning.lost |= kinds - {"link"} == {"detail"}
    if not meaning.pointed and kinds & {"detail", "mention"}:  # "There's a red car in the street."
        meaning.framed = False
        meaning.clean &= "detail" not in kinds
    opening = tuple(word for clause in clauses[:2] for word in clause.words)[:2]
    meaning.attempted = opening in _TEACHING_OPENINGS
    return notes


def _read(notes: Notes, clause: Clause) -> None:
    if clause.place:
        notes.parts.append([])
        notes.namer = replace(notes.namer, asked=(), unsettled=())
        notes.say(Act("focus", other=clause.place))
    kind = _ABOUT.get(clause.kind, clause.kind)
    if kind == "unsure" and clause.name and "of" in clause.name.words:
        # "A jar of jam or honey" is a jar either way.
        container = clause.name.words[: clause.name.words.index("of")]
        statements.statement(notes, "describe", clause, replace(clause.name, words=container))
    elif kind in _ASIDES or kind == "unsure":
        notes.aside(kind)
    elif kind in _MARKS:
        notes.say(_MARKS[kind])
    elif kind in ("undo", "cancel") and any(s.act.act == "inform" for s in notes.parts[-1]):
        notes.say(RETRACT)
    elif kind in ("yes", "no") or (kind == "it_is" and notes.context.proposed):
        _verdict(notes, "reject" if kind == "no" else "ack", clause)
    elif kind in ("it_is", "unfinished"):
        statements.unfinished(notes, clause)
    elif kind == "attribute":
        _attribute(notes, clause)
    elif kind in ("ask", "ask_about"):
        _ask(notes, clause)
    elif clause.name:
        _named(notes, kind, clause, clause.name)
    elif kind not in ("link", "detail", "turn_to"):
        notes.say(Act(kind, clause.attribute))


def _named(notes: Notes, kind: str, clause: Clause, phrase: Phrase) -> None:
    if kind in edits.EDITS:
        edits.edit(notes, clause, phrase)
    elif kind == "define_both" and clause.other:
        for attribute, name in ((COLOUR, phrase), (SHAPE, clause.other)):
            statements.statement(notes, "define", replace(clause, attribute=attribute), name)
    elif kind == "possessor":
        subjects.topic(notes, phrase)
    elif kind == "find" and clause.words[:2] == ("which", "is") and notes.parts[-1]:
        if not phrase.lead:  # "A cube which is red", but not "a pear, which is a fruit".
            statements.statement(notes, "describe", clause, phrase)
    elif kind == "find":
        names = notes.namer.names(phrase, COLOUR if clause.words[-1] == "one" else None)
        notes.say(Act("find", names[0].attribute if len(names) == 1 else None, phrase.text))
    elif kind == "gloss":
        subjects.gloss(notes, clause, phrase)
    elif (kind == "spell" or phrase.spelled) and statements.respelled(notes, kind, phrase):
        pass
    elif kind in ("subject", "identify") and clause.other:
        subjects.subject(notes, kind, clause.other, phrase)
    else:
        statements.statement(notes, kind, clause, phrase)


def _verdict(notes: Notes, act: str, clause: Clause) -> None:
    names = notes.namer.names(clause.name, framed=False) if clause.name else []
    if clause.name and not any(name.attribute and not name.doubtful for name in names):
        notes.meaning.clean = False
        return
    mere_praise = act == "ack" and {"right", "correct"}.isdisjoint(clause.words)
    if mere_praise and any(name.word not in notes.mentioned() for name in names):
        notes.meaning.clean = False  # "Coffee is good."
        return
    notes.meaning.firm = True
    both = not _BOTH.isdisjoint(clause.words) and not names and not clause.attribute
    for attribute in (both and notes.context.proposed) or [clause.attribute] * (not names):
        notes.say(Act(act, attribute))
    for name in names:
        news = act == "ack" and name.word not in notes.mentioned()
        notes.add("inform" if news else act, [name])


def _add_weak_yes(notes: Notes, kinds: set[str]) -> None:
    said = notes.parts[0]
    if not kinds or any(item.act.act in VERDICTS for item in said):
        return
    others = {item.act.act for item in said} - {"thank"}
    beside_teaching = "praise" in kinds and others <= {"inform", "ask", "clarify", "next"}
    if notes.meaning.clean and (not others or beside_teaching or not notes.context.proposed):
        said.insert(0, Said(Act("ack"), clause=-1))


def _attribute(notes: Notes, clause: Clause) -> None:
    """A bare "the colour" or "it's a shape" is about the word in doubt, if there is one."""
    said = notes.parts[-1]
    if said and said[-1].act.act == "inform" and not said[-1].act.attribute:
        said[-1] = said[-1]._replace(act=replace(said[-1].act, attribute=clause.attribute))
    elif notes.context.unplaced:
        notes.say(Act("clarify", clause.attribute, notes.context.unplaced[0]))
    else:
        notes.say(Act("clarify" if "is" in clause.words else "focus", clause.attribute))


def _ask(notes: Notes, clause: Clause) -> None:
    attribute = clause.attribute
    if notes.context.unplaced and attribute and notes.context.spoken and len(clause.words) < 3:
        _attribute(notes, clause)
        return
    names = notes.namer.names(clause.other, framed=False) if clause.other else []
    if clause.name:  # "Is it red or blue?"
        attribute = names[0].attribute if names else None
    elif names and names[-1].attribute:
        notes.meaning.referent = Label(names[-1].attribute, names[-1].word)
    elif clause.other:  # "What colour is the sky?"
        notes.aside(NOISE)
        return
    notes.say(Act("ask", attribute))
