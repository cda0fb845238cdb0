"""What a noun phrase asks of an object, with no sentence left in it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import TypeAlias

from colour_learner.values import Label


class Person(StrEnum):
    TUTOR = auto()
    ROBOT = auto()


class Viewpoint(StrEnum):
    """Where the person who speaks to the robot is."""

    SAME = auto()
    """They see what the camera sees."""
    OPPOSITE = auto()
    """They face the robot across the table."""


class Direction(StrEnum):
    """One end of a scale along which objects can be ordered, or the middle of them."""

    LEFT = auto()
    RIGHT = auto()
    FRONT = auto()
    BACK = auto()
    TOP = auto()
    BOTTOM = auto()
    NEAR = auto()
    FAR = auto()
    BIG = auto()
    SMALL = auto()
    TALL = auto()
    SHORT = auto()
    MIDDLE = auto()


OPPOSITES = {
    Direction.LEFT: Direction.RIGHT,
    Direction.FRONT: Direction.BACK,
    Direction.NEAR: Direction.FAR,
    Direction.BOTTOM: Direction.TOP,
    Direction.SMALL: Direction.BIG,
    Direction.SHORT: Direction.TALL,
}
"""Each scale's low end, with its high end."""
REVERSED = OPPOSITES | {high: low for low, high in OPPOSITES.items()}
SIZES = (Direction.BIG, Direction.SMALL, Direction.TALL, Direction.SHORT)


class Contact(StrEnum):
    NEXT_TO = auto()
    TOUCHING = auto()
    SURROUNDED = auto()
    ON = auto()
    IN = auto()


@dataclass(frozen=True)
class Towards:
    """Towards one end: "on my left", "at the back", "big"."""

    direction: Direction
    whose: Person | None = None


@dataclass(frozen=True)
class Rank:
    """Counted from one end: "leftmost", "second biggest", "closest to the ball"."""

    direction: Direction
    whose: Person | None = None
    place: int = 1
    landmark: Query | None = None
    """What `NEAR` and `FAR` are measured from, if not from a person."""


@dataclass(frozen=True)
class Beyond:
    """Further that way than another object: "left of the ball", "bigger than the cone"."""

    direction: Direction
    landmark: Query
    whose: Person | None = None
    directly: bool = False


@dataclass(frozen=True)
class Against:
    """Close to another object: "next to the ball", "in the bowl"."""

    contact: Contact
    landmark: Query


@dataclass(frozen=True)
class Between:
    first: Query
    second: Query


@dataclass(frozen=True)
class Alone:
    """With no object close by, or none of some kind: "by itself", "away from the cubes"."""

    landmark: Query | None = None


@dataclass(frozen=True)
class Together:
    """Close to others of its kind: "the group of three cubes", "the cubes next to each other"."""

    count: int = 2


@dataclass(frozen=True)
class Row:
    """In a row that is counted from one end: "in the top row", "in the second row from you"."""

    direction: Direction
    whose: Person | None = None
    place: int = 1


@dataclass(frozen=True)
class Excluded:
    """A negation: "not on the left"."""

    query: Query


@dataclass(frozen=True)
class Either:
    """A choice: "red or blue"."""

    queries: tuple[Query, ...]


Constraint: TypeAlias = (
    Label | Towards | Rank | Row | Beyond | Against | Between | Alone | Together | Excluded | Either
)


@dataclass(frozen=True)
class Query:
    """The constraints that an object must all meet, and how many objects are meant."""

    constraints: tuple[Constraint, ...] = ()
    plural: bool = False
    count: int | None = None
    among: Query | None = None
    """As in "of the two cubes, the bigger one"."""
    topic: bool | None = None
    """True for "this one", and False for "the other one"."""
    besides: Query | None = None
    """It is not the one object that this means, as a thing is not its own destination."""
    only: frozenset[str] | None = None
    """The ids of the objects that a dialogue has narrowed it down to."""
    seen_by: Person | None = None
    """Whose left is meant wherever a constraint does not say."""

    @property
    def labels(self) -> tuple[Label, ...]:
        """The taught words that the object itself must fit."""
        own = (each for each in self.constraints if isinstance(each, Label))
        return tuple(dict.fromkeys((*(self.among.labels if self.among else ()), *own)))

    @property
    def words_only(self) -> bool:
        """Whether each object fits or not by its own look, whatever else is in view."""
        return self.topic is None and not self.among and all(map(is_word, self.constraints))

    def agrees_with(self, other: Query) -> bool:
        """Tell whether the two give the same word wherever both name an attribute."""
        words = {label.attribute: label.word for label in self.labels}
        return all(words.get(label.attribute, label.word) == label.word for label in other.labels)

    def adding(self, *constraints: Constraint) -> Query:
        return replace(self, constraints=tuple(dict.fromkeys((*self.constraints, *constraints))))


def is_word(constraint: Constraint) -> bool:
    """Tell whether a constraint depends only on an object's own words, and not on its place."""
    if isinstance(constraint, Excluded):
        return constraint.query.words_only
    if isinstance(constraint, Either):
        return all(query.words_only for query in constraint.queries)
    return isinstance(constraint, Label)
