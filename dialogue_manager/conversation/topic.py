"""Where the dialogue about one object stands."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import inf

from colour_learner.values import Belief, Extent, Label, View
from dialogue_manager.acts import QUESTIONS, STATEMENTS, Act, ActType
from dialogue_manager.language.generation import RobotLine

_LIKELY = 0.5
"""After the best guess is denied, the next is an answer only above this confidence."""
_VIEWS_KEPT = 16
"""Earlier views of a topic: enough for light that changes during one slowly typed sentence."""


@dataclass(frozen=True)
class Check:
    """A question that makes sure of a word, with the labels that wait for its answer."""

    question: RobotLine
    if_yes: tuple[Label, ...] = ()
    """The labels that a yes teaches, besides the word in the question."""
    if_no: str | None = None
    """The word as it was given, where the question offers a known one instead."""
    extent: Extent = Extent.MAIN

    def confirmed(self, label: Label) -> list[Label]:
        """List all that a yes teaches: denials first, and a main colour before the others."""
        labels = (*self.if_yes, replace(label, extent=self.extent))
        return sorted(labels, key=lambda each: (each.applies, each.extent is not Extent.MAIN))


@dataclass
class Floor:
    """What the robot's last turn left for the tutor to answer."""

    acts: tuple[Act, ...] = ()
    since: float = -inf
    until: float = inf
    """When the questions lapse if the tutor stays silent."""
    checks: Mapping[str, Check] = field(default_factory=dict)
    unplaced: tuple[str, ...] = ()
    """New words whose attribute the robot has asked about."""
    told: Mapping[str, str] = field(default_factory=dict)
    """What the tutor had just taught."""
    remarked: bool = False
    """The robot has said something that the tutor could object to."""
    disputed: bool = False
    """The robot has asked what is wrong with the words in `told`."""
    outdated: bool = False
    """There was a question, but its words have been edited from elsewhere."""
    lapsed: bool = False

    @property
    def questions(self) -> list[Act]:
        return [act for act in self.acts if act.act in QUESTIONS]

    @property
    def asked(self) -> tuple[str, ...]:
        """The attributes that the questions are about."""
        about = (act.attribute for act in self.questions if act.act != ActType.CLARIFY_REQUEST)
        return tuple(dict.fromkeys(filter(None, about)))

    @property
    def guessed(self) -> dict[str, str]:
        """By attribute, the word in a yes/no question."""
        return self._words((ActType.POLAR,))

    @property
    def stated(self) -> dict[str, str]:
        """By attribute, the word in a statement."""
        return self._words(STATEMENTS)

    @property
    def proposed(self) -> dict[str, str]:
        return self.guessed or self.stated

    @property
    def placing(self) -> str | None:
        """The attribute that the robot has suggested for a new word."""
        return next(
            (act.attribute for act in self.acts if act.act == ActType.CLARIFY_REQUEST), None
        )

    def _words(self, names: tuple[str, ...]) -> dict[str, str]:
        """Collect the first, and so main, word of each attribute in acts of these types."""
        words: dict[str, str] = {}
        for act in self.acts:
            if act.act in names and act.attribute and act.word:
                words.setdefault(act.attribute, act.word)
        return words


@dataclass(eq=False)
class Topic:
    """One object under discussion, with all that has been said about it."""

    id: str
    view: View
    """Its newest view. It is held here so that a lesson never lands on a later object."""
    beliefs: Mapping[str, Belief]
    shown_at: float
    still: bool = False
    left_at: float = inf
    grace: float = 0.0
    """Seconds for which its questions stay open after it has left."""
    floor: Floor = field(default_factory=Floor)
    first_guesses: dict[str, str] = field(default_factory=dict)
    marked: set[str] = field(default_factory=set)
    """Attributes whose first guess has been reported as right or wrong."""
    told: dict[str, str] = field(default_factory=dict)
    """By attribute, the main word that the tutor has given or confirmed."""
    taught_on: dict[Label, tuple[View, ...]] = field(default_factory=dict)
    """Every word that the tutor has given it, with the views that the word was stored with."""
    denied: set[Label] = field(default_factory=set)
    skipped: set[str] = field(default_factory=set)
    discussed: set[str] = field(default_factory=set)
    guesses: Counter[str] = field(default_factory=Counter)
    times_said: Counter[Act] = field(default_factory=Counter)
    surprises: set[Label] = field(default_factory=set)
    """Labels that contradicted a firm belief, and have had their one check."""
    not_both: Mapping[str, str] = field(default_factory=dict)
    """Guesses that were asked together and got a single no."""
    new_word: Label | None = None
    """The word that was last taught for the first time, which the tutor may yet respell."""
    contrast_only: bool = False
    """It was brought up only for a contrast question, so the policy is not consulted."""
    earlier_views: tuple[tuple[float, View], ...] = ()
    """Its former views, each with the time at which perception replaced it."""

    def renew(self, view: View, now: float) -> None:
        if view.id != self.view.id:
            self.earlier_views = (*self.earlier_views, (now, self.view))[-_VIEWS_KEPT:]
            self.view = view

    def view_at(self, time: float) -> View:
        """Return the view that the tutor saw at that time."""
        return next((view for until, view in self.earlier_views if time < until), self.view)

    @property
    def settled(self) -> frozenset[str]:
        return frozenset(self.told.keys() | self.skipped)

    @property
    def unsettled(self) -> tuple[str, ...]:
        return tuple(name for name in self.beliefs if name not in self.settled)

    def floor_at(self, time: float) -> Floor:
        """Return the floor at a time: empty before the robot spoke, and once it has lapsed.

        A photo cannot be swapped unnoticed, so its questions last for as long as it is in view.
        """
        last = min(inf if self.still else self.floor.until, self.left_at + self.grace)
        return self.floor if self.floor.since <= time <= last else Floor()

    def belief(self, attribute: str) -> Belief:
        """Return the belief about an attribute, without the words that the tutor has denied."""
        belief = self.beliefs[attribute]
        if not self.denied:
            return belief
        left = tuple(g for g in belief.guesses if Label(attribute, g.word) not in self.denied)
        same_best = left[:1] == belief.guesses[:1]
        fits = belief.fits and bool(left) and (same_best or left[0].confidence > _LIKELY)
        return replace(belief, guesses=left, fits=fits)

    def known_as(self, attribute: str) -> str | None:
        """Return the word that the tutor gave, or else the one that the robot is sure of."""
        belief = self.beliefs.get(attribute, Belief())
        return self.told.get(attribute) or (
            belief.answer.word if belief.sure and belief.answer else None
        )

    def deny(self, attribute: str, word: str) -> None:
        self.denied.add(Label(attribute, word))
        self._keep(lambda label: (label.attribute, label.word) != (attribute, word))
        if self.told.get(attribute) == word:
            del self.told[attribute]

    def words(self, attribute: str) -> list[str]:
        """List the words that the tutor has given for an attribute, the main one first."""
        given = (label.word for label in self.taught_on if label.attribute == attribute)
        return list(dict.fromkeys(filter(None, (self.told.get(attribute), *given))))

    def _keep(self, test: Callable[[Label], bool]) -> None:
        self.taught_on = {label: views for label, views in self.taught_on.items() if test(label)}

    def rename(self, word: str, other: str) -> None:
        self.taught_on = {
            replace(label, word=other) if label.word == word else label: views
            for label, views in self.taught_on.items()
        }
        self.told = {name: other if old == word else old for name, old in self.told.items()}

    def unlearn(self, words: set[str]) -> None:
        """Forget what was said here with these words."""
        self.marked -= {name for name in self.marked if self.told.get(name, "") in ("", *words)}
        self.told = {a: w for a, w in self.told.items() if w not in words}
        self.denied = {d for d in self.denied if d.word not in words}
        self._keep(lambda label: label.word not in words)
        self.new_word = None
        self.guesses.clear()
