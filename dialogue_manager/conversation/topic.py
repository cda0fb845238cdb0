"""Where the dialogue about one object stands."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import inf

from colour_learner.values import Belief, Extent, Label, View
from dialogue_manager.acts import QUESTIONS, STATEMENTS, Act, ActType
from dialogue_manager.language.generation import RobotLine

_LIKELY = 0.5
_VIEWS_KEPT = 16
"""Enough for a light that changes all through one slowly typed sentence."""


@dataclass(frozen=True)
class Check:
    """What is held back while the robot makes sure of a word."""

    question: RobotLine
    if_yes: tuple[Label, ...] = ()
    """Besides the word in the question."""
    if_no: str | None = None
    """The word as it was given, where the question offers a known one instead."""
    extent: Extent = Extent.MAIN

    def confirmed(self, label: Label) -> list[Label]:
        """All that a yes teaches: denials first, and a main colour before the others."""
        labels = (*self.if_yes, replace(label, extent=self.extent))
        return sorted(labels, key=lambda each: (each.applies, each.extent is not Extent.MAIN))


@dataclass
class Floor:
    """What the robot's last turn left for the tutor to answer."""

    acts: tuple[Act, ...] = ()
    since: float = -inf
    until: float = inf
    """When silence ends it."""
    checks: Mapping[str, Check] = field(default_factory=dict)
    unplaced: tuple[str, ...] = ()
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
        about = (act.attribute for act in self.questions if act.act != ActType.CLARIFY_REQUEST)
        return tuple(dict.fromkeys(filter(None, about)))

    @property
    def guessed(self) -> dict[str, str]:
        return self._words((ActType.POLAR,))

    @property
    def stated(self) -> dict[str, str]:
        return self._words(STATEMENTS)

    @property
    def proposed(self) -> dict[str, str]:
        return self.guessed or self.stated

    @property
    def placing(self) -> str | None:
        return next(
            (act.attribute for act in self.acts if act.act == ActType.CLARIFY_REQUEST), None
        )

    def _words(self, names: tuple[str, ...]) -> dict[str, str]:
        """The first of each attribute, which is the main one."""
        words: dict[str, str] = {}
        for act in self.acts:
            if act.act in names and act.attribute and act.word:
                words.setdefault(act.attribute, act.word)
        return words


@dataclass(eq=False)
class Topic:
    id: str
    view: View
    """Its newest look. Held here, so that a lesson never lands on what is in sight later."""
    beliefs: Mapping[str, Belief]
    shown_at: float
    still: bool = False
    left_at: float = inf
    grace: float = 0.0
    """How long its questions outlast its leaving."""
    floor: Floor = field(default_factory=Floor)
    first_guesses: dict[str, str] = field(default_factory=dict)
    marked: set[str] = field(default_factory=set)
    """Attributes whose first guess has been reported as right or wrong."""
    told: dict[str, str] = field(default_factory=dict)
    taught_on: dict[Label, tuple[View, ...]] = field(default_factory=dict)
    """Every word that the tutor has given it, with the looks that the word was stored with.
    `told` has only the main one of each attribute."""
    denied: set[Label] = field(default_factory=set)
    skipped: set[str] = field(default_factory=set)
    discussed: set[str] = field(default_factory=set)
    guesses: Counter[str] = field(default_factory=Counter)
    times_said: Counter[Act] = field(default_factory=Counter)
    surprises: set[Label] = field(default_factory=set)
    """Labels that went against firm knowledge, and have had their one check."""
    not_both: Mapping[str, str] = field(default_factory=dict)
    """Guesses that got one no between them."""
    new_word: Label | None = None
    aside: bool = False
    """Brought up only for a contrast, so the policy has no say about it."""
    earlier_views: tuple[tuple[float, View], ...] = ()
    """Each with the time at which perception replaced it."""

    def renew(self, view: View, now: float) -> None:
        if view.id != self.view.id:
            self.earlier_views = (*self.earlier_views, (now, self.view))[-_VIEWS_KEPT:]
            self.view = view

    def view_at(self, time: float) -> View:
        """The look that the tutor saw at that time."""
        return next((view for until, view in self.earlier_views if time < until), self.view)

    @property
    def settled(self) -> frozenset[str]:
        return frozenset(self.told.keys() | self.skipped)

    @property
    def unsettled(self) -> tuple[str, ...]:
        return tuple(name for name in self.beliefs if name not in self.settled)

    def floor_at(self, time: float) -> Floor:
        """Empty before the robot spoke, and once its questions have lapsed.

        A photo cannot be swapped unnoticed, so its questions last for as long as it is in view.
        """
        last = min(inf if self.still else self.floor.until, self.left_at + self.grace)
        return self.floor if self.floor.since <= time <= last else Floor()

    def belief(self, attribute: str) -> Belief:
        """Without the words that the tutor has denied."""
        belief = self.beliefs[attribute]
        if not self.denied:
            return belief
        left = tuple(g for g in belief.guesses if Label(attribute, g.word) not in self.denied)
        same_best = left[:1] == belief.guesses[:1]
        fits = belief.fits and bool(left) and (same_best or left[0].confidence > _LIKELY)
        return replace(belief, guesses=left, fits=fits)

    def known_as(self, attribute: str) -> str | None:
        """The word that the tutor gave, or that the robot is sure of."""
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
        """Those that the tutor has given, the main one first."""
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
