"""What has been made of a turn so far, as its clauses are read."""

from collections.abc import Sequence
from dataclasses import replace

from dialogue_manager.acts import Act, ActType
from dialogue_manager.language.clauses import NOISE, Clause
from dialogue_manager.language.lexicon import SHAPE
from dialogue_manager.language.meaning import Context, Part, Understanding
from dialogue_manager.language.naming import Namer
from dialogue_manager.language.reference import Reference
from dialogue_manager.language.repairs import RETRACT, Said
from dialogue_manager.language.senses import Name

_POINTING = ("this", "these", "here")


class ParseState:
    def __init__(self, clauses: Sequence[Clause], context: Context) -> None:
        self.clauses = clauses
        self.context = context
        self.index = 0
        """Of the clause that is being read."""
        self.parts: list[list[Said]] = [[]]
        """What was said about the topic, and then about each object that was picked out."""
        self.subjects = [Part()]
        """What each of those parts is about."""
        self.meaning = Understanding()
        self.namer = Namer(context.glossary, context.asked, context.unsettled)
        self.after_a_verb = False
        """As at "the red cube" in "polish the red cube"."""

    @property
    def clause(self) -> Clause:
        return self.clauses[self.index]

    def turn_to(self, subject: Part) -> None:
        """What follows is about something else, so it answers no question about the topic."""
        self.parts.append([])
        self.subjects.append(subject)
        self.namer = replace(self.namer, asked=(), unsettled=())

    def refer(self, reference: Reference) -> None:
        """The clause is about what this phrase picks out, which may be the topic."""
        if reference.query.topic and not reference.located:
            return
        told = any(said.act.act == ActType.INFORM for said in self.parts[-1])
        if reference.located or told or self.subjects[-1] != Part():
            self.turn_to(Part(reference=reference))
        else:
            self.subjects[-1] = Part(reference=reference)
        if reference.located:
            self.say(Act(ActType.FOCUS, other=reference.text))

    def say(self, act: Act, loose: bool = False) -> None:
        self.parts[-1].append(Said(act, self.clause.sentence, loose, self.index))

    def add(self, act: str, names: Sequence[Name]) -> None:
        for attribute, said, doubtful in names:
            word = self.namer.glossary.spelling(said, attribute)
            loose = self.clause.kind != "define" and not self.namer.senses(word.split()[-1])
            self.say(Act(act, attribute, word), loose)
            if doubtful:
                self.meaning.doubtful.add(word)
            elif attribute and loose:
                self.namer.hints.setdefault(word, attribute)

    def aside(self, kind: str) -> None:
        """The clause was off the subject."""
        self.meaning.clean = False
        self.meaning.lost |= kind in (NOISE, "unsure")
        if kind == "wait" and self.parts[-1]:
            self.say(RETRACT)
        elif kind in ("wait", "goodbye"):
            self.say(Act(kind))

    def framed(self, pointed: bool) -> None:
        """The clause taught in a whole sentence."""
        self.meaning.framed = True
        self.meaning.pointed |= pointed or any(word in _POINTING for word in self.clause.words)

    def shapes_given(self) -> list[str]:
        """In this turn, unless they are being corrected."""
        said = [item.act for item in self.parts[-1]]
        if not said or said[-1].act != ActType.INFORM:
            return []
        return [
            act.word or "" for act in said if act.act == ActType.INFORM and act.attribute == SHAPE
        ]

    def mentioned(self) -> set[str | None]:
        context = self.context
        here = (item.act.word for item in self.parts[-1] if item.act.attribute)
        return {*context.proposed.values(), *context.told.values(), *context.unplaced, *here}
