"""A noun phrase that picks out objects, as it is built up and once it is whole."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from colour_learner.grounding.query import (
    REVERSED,
    SIZES,
    Against,
    Between,
    Beyond,
    Constraint,
    Direction,
    Person,
    Query,
    Rank,
    Together,
    Towards,
    is_word,
)
from dialogue_manager.language import lexicon

LAST = -1
"""The ordinal of "the last one"."""


@dataclass(frozen=True)
class Reference:
    """A parsed noun phrase: its query, its text, and the words that could not be used."""

    query: Query = field(default_factory=Query)
    text: str = ""
    unknown: tuple[str, ...] = ()
    """Its words that have not been taught. The query says nothing of them."""
    determiner: str = ""

    @property
    def located(self) -> bool:
        """Whether it says where the object is, and not just what it looks like."""
        query = self.query
        places = (
            each
            for each in query.constraints
            if not is_word(each) and not (isinstance(each, Towards) and each.direction in SIZES)
        )
        return bool(query.among) or query.topic is False or any(places)

    @property
    def nameable(self) -> bool:
        """Whether it could be teaching a name: it has no landmark, and no word for a part or an
        idea.
        """
        relative = (isinstance(each, Against | Between | Beyond) for each in self.query.constraints)
        odd = (lexicon.is_abstract(word) or word in lexicon.PARTS for word in self.unknown)
        return not (any(relative) or any(odd))

    def merged(self, other: Reference) -> Reference:
        """Combine two phrases that are about the same object."""
        query = replace(
            self.query.adding(*other.query.constraints),
            among=self.query.among or other.query.among,
            seen_by=self.query.seen_by or other.query.seen_by,
        )
        return replace(self, query=query, unknown=(*self.unknown, *other.unknown))


@dataclass
class Draft:
    """A `Reference` while it is being parsed."""

    constraints: list[Constraint] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    determiner: str = ""
    plural: bool = False
    count: int | None = None
    among: Query | None = None
    topic: bool | None = None
    owners: set[Person] = field(default_factory=set)
    """Those whose left or right it mentions."""
    ordinal: int | None = None
    """The "second" of a phrase, kept until the direction in which to count is known."""
    counted_from: Person | None = None
    """Where to count from if no side is given: "the second cube in front of you"."""
    together: bool = False
    """Whether its objects are close to each other: "the group of three cubes"."""
    open_rank: Rank | None = None
    """A "closest" whose "to you" may yet come."""

    def add_rank(self, rank: Rank, reverse_last: bool = False) -> Rank:
        """Add a rank at the pending ordinal.

        `reverse_last` makes "last from the left" count from the right.
        """
        if self.ordinal == LAST and reverse_last:
            rank = replace(rank, direction=REVERSED[rank.direction])
        rank, self.ordinal = replace(rank, place=max(self.ordinal or 1, 1)), None
        self.constraints.append(rank)
        return rank

    def complete_rank(self, *completed: Constraint) -> None:
        assert self.open_rank
        index = self.constraints.index(self.open_rank)
        self.constraints[index : index + 1], self.open_rank = completed, None

    def absorb(self, other: Reference) -> Query:
        """Take over an inner phrase's unknown words and owner, and return its query."""
        self.unknown += other.unknown
        self.owners.update([other.query.seen_by] if other.query.seen_by else [])
        return other.query

    def finished(self, text: str) -> Reference | None:
        """Make the reference, or return None if an ordinal has no side to be counted from."""
        if self.ordinal:  # "The second cube on the left" counts from the left.
            regions = [each for each in self.constraints if isinstance(each, Towards)]
            sides = [each for each in regions if each.direction not in (*SIZES, Direction.MIDDLE)]
            if sides:
                self.constraints.remove(sides[0])
                self.add_rank(Rank(sides[0].direction, sides[0].whose))
            elif self.counted_from:
                self.add_rank(Rank(Direction.NEAR, self.counted_from), reverse_last=True)
            else:
                return None
        if self.together:
            self.constraints.append(Together(max(self.count or 2, 2)))
        query = Query(
            tuple(dict.fromkeys(self.constraints)),
            self.plural,
            self.count,
            self.among,
            self.topic,
            seen_by=next(iter(self.owners)) if len(self.owners) == 1 else None,
        )
        reference = Reference(query, text, tuple(dict.fromkeys(self.unknown)), self.determiner)
        if self.determiner == "that" and self.topic and reference.located:
            return replace(reference, query=replace(query, topic=None))  # "That cube on the left."
        return reference
