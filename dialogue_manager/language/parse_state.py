"""The acts found in a turn so far, as its clauses are interpreted one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from colour_learner.values import Extent
from dialogue_manager.acts import Act, ActType
from dialogue_manager.language.clauses import NOISE, Clause
from dialogue_manager.language.lexicon import COLOUR, INDIVIDUAL, NOUN, TRAIT
from dialogue_manager.language.meaning import Context, TurnPart, Understanding
from dialogue_manager.language.naming import Namer
from dialogue_manager.language.reference import Reference
from dialogue_manager.language.repairs import REPAIR, RETRACT, Said
from dialogue_manager.language.senses import Name

_AS_WELL = (("too",), ("as", "well"), ("also",))
_POINTING = ("this", "these", "here")


class ParseState:
    def __init__(self, clauses: Sequence[Clause], context: Context) -> None:
        self.clauses = clauses
        self.context = context
        self.index = 0
        """The index of the clause that is being read."""
        self.parts: list[list[Said]] = [[]]
        """What was said about the topic, and then about each object that was picked out."""
        self.subjects = [TurnPart()]
        """What each of those parts is about."""
        self.meaning = Understanding()
        self.namer = Namer(
            context.glossary, context.asked, context.unsettled, {}, context.attributes, context.noun
        )
        self.after_a_verb = False
        """The last clause was an unknown verb, as before "the red cube" in
        "polish the red cube".
        """

    @property
    def clause(self) -> Clause:
        return self.clauses[self.index]

    def each_clause(self) -> Iterator[Clause]:
        """Generate the clauses in order, making each in turn the current one."""
        for index, clause in enumerate(self.clauses):
            self.index = index
            yield clause

    def turn_to(self, subject: TurnPart) -> None:
        """Start a part about something else, which answers no question about the topic."""
        self.parts.append([])
        self.subjects.append(subject)
        self.namer = replace(self.namer, asked=(), unsettled=(), noun=None)

    def refer(self, reference: Reference) -> None:
        """Make the clause be about what a phrase picks out, which may be the topic."""
        if reference.query.topic and not reference.located:
            return
        told = any(said.act.act == ActType.INFORM for said in self.parts[-1])
        if reference.located or told or self.subjects[-1] != TurnPart():
            self.turn_to(TurnPart(reference=reference))
        else:
            self.subjects[-1] = TurnPart(reference=reference)
        if reference.located:
            self.say(Act(ActType.FOCUS, other=reference.text))

    def say(self, act: Act, attribute_guessed: bool = False, adds: bool = False) -> None:
        """Add one act to the current part."""
        self.parts[-1].append(Said(act, self.clause.sentence, attribute_guessed, self.index, adds))

    def start_repair(self) -> None:
        """Mark what follows as replacing what was just said."""
        self.say(REPAIR)

    def add(self, act: str, names: Sequence[Name]) -> None:
        """Add an act of one type for each name."""
        for attribute, said, doubtful, extent in names:
            word = self.namer.glossary.spelling(said, attribute)
            attribute_guessed = self.clause.kind != "define" and not self.namer.senses(
                word.split()[-1]
            )
            attribute_guessed &= attribute not in (TRAIT, INDIVIDUAL)
            if attribute == COLOUR and extent is Extent.MAIN and self._adds_a_colour():
                extent = Extent.ALSO
            again = any(said.act == Act(act, attribute, word) for said in self.parts[-1])
            if (
                attribute == COLOUR
                and extent is not Extent.MAIN
                and act == ActType.INFORM
                and not again
            ):
                self.meaning.extents[word] = extent
            self.say(
                Act(act, attribute, word),
                attribute_guessed,
                extent is not Extent.MAIN or attribute == TRAIT,
            )
            if doubtful:
                self.meaning.doubtful.add(word)
            elif attribute and attribute_guessed:
                self.namer.hints.setdefault(word, attribute)

    def _adds_a_colour(self) -> bool:
        """Tell whether the clause adds to a first colour: "it is also blue", "blue too", "and
        blue".
        """
        before = self.clauses[self.index - 1].words if self.index else ()
        after = self.clauses[self.index + 1].words if self.index + 1 < len(self.clauses) else ()
        if "also" in self.clause.words or before == ("also",) or after in _AS_WELL:
            return True
        said = [item.act for item in self.parts[-1]]
        given = any((act.act, act.attribute) == (ActType.INFORM, COLOUR) for act in said)
        return before == ("and",) and (given or (COLOUR in self.context.told and not said))

    def note_off_subject(self, kind: str) -> None:
        """Record that the clause was off the subject."""
        self.meaning.clean = False
        self.meaning.lost |= kind in (NOISE, "unsure")
        if kind == "wait" and self.parts[-1]:
            self.say(RETRACT)
        elif kind in ("wait", "goodbye"):
            self.say(Act(kind))

    def framed(self, pointed: bool) -> None:
        """Record that the clause taught in a whole sentence."""
        self.meaning.framed = True
        self.meaning.pointed |= pointed or any(word in _POINTING for word in self.clause.words)

    def nouns_given(self) -> list[str]:
        """List the nouns given in this turn, unless they are being corrected."""
        said = [item.act for item in self.parts[-1]]
        if not said or said[-1].act != ActType.INFORM:
            return []
        return [
            act.word or "" for act in said if act.act == ActType.INFORM and act.attribute == NOUN
        ]

    def mentioned(self) -> set[str | None]:
        """Collect the words that either side has just brought up."""
        context = self.context
        here = (item.act.word for item in self.parts[-1] if item.act.attribute)
        return {*context.proposed.values(), *context.told.values(), *context.unplaced, *here}
