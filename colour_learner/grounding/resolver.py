"""Answers a `Query` with one object, several, none, or doubt. Nothing else picks an object.

A query is worked out twice: once with only what the robot is sure of, and once with all that is
possible. An object is found when both ways give that object and no other.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np

from colour_learner.attributes import ATTRIBUTES, Count
from colour_learner.grounding import spatial
from colour_learner.grounding.layout import Mask, Numbers, SceneLayout
from colour_learner.grounding.query import (
    REVERSED,
    SIZES,
    Against,
    Alone,
    Between,
    Beyond,
    Constraint,
    Contact,
    Direction,
    Either,
    Excluded,
    Person,
    Query,
    Rank,
    Row,
    Together,
    Towards,
    Viewpoint,
    is_word,
)
from colour_learner.grounding.spatial import CLEAR_LEAD, TIE, Fit
from colour_learner.values import (
    Finding,
    FindStatus,
    Label,
    Match,
    Scene,
    SceneObject,
    Support,
    View,
)

Supports: TypeAlias = Callable[[Sequence[View], Label], Sequence[Support]]
"""How well a label fits each of some views."""

_LIKELY = 0.5
"""A rival this likely makes a phrase ambiguous; a less likely one only makes the robot unsure."""
_NO_VIEW = Support(0.0, sure=False, possible=True)


class Candidates(NamedTuple):
    """The objects that a query selects, as masks over the scene's objects."""

    sure: Mask
    possible: Mask
    """Includes the sure ones."""
    settled: bool
    """Whether the doubts about the objects make no difference."""


class WordFit(NamedTuple):
    """How well one label fits each object of the scene."""

    confidences: Numbers
    sure: Mask
    possible: Mask


class Resolver:
    """Resolves queries for one scene and vocabulary. `topic` is the id of what "this" means."""

    def __init__(
        self,
        scene: Scene,
        supports: Supports,
        viewpoint: Viewpoint = Viewpoint.SAME,
        topic: str | None = None,
    ) -> None:
        self.scene, self.viewpoint, self.topic = scene, viewpoint, topic
        self._supports = supports
        self._fits: dict[Label, WordFit] = {}
        self.steady = self.mask(lambda thing: not _why_unsteady(thing))

    @cached_property
    def layout(self) -> SceneLayout:
        return SceneLayout(self.scene)

    def resolve(self, query: Query) -> Finding:
        """Answer a query with a status and the matching objects, the best first."""
        sure, possible, settled = self.select(query)
        fits = [self.fit(label).confidences for label in query.labels]
        things = self.scene.objects
        matches = sorted(
            (
                (bool(sure[index]), prod((float(fit[index]) for fit in fits), start=1.0), index)
                for index in np.flatnonzero(possible).tolist()
            ),
            key=lambda match: (not match[0], -match[1]),
        )
        shown = tuple(Match(things[i], chance) for _, chance, i in matches if not things[i].hidden)
        likely = sum(is_sure or (c >= _LIKELY and self.steady[i]) for is_sure, c, i in matches)
        status, reason = FindStatus.UNSURE, ""
        if not shown:
            status = FindStatus.ABSENT
        elif settled and len(matches) == 1:
            status = FindStatus.FOUND
        elif likely > 1 and matches[0][0]:
            status = FindStatus.AMBIGUOUS
        else:
            reason = self._reason(query, sure, possible)
        scene = self.scene
        return Finding(status, shown, (), scene.stamp_ns, scene.frame_id, reason)

    def select(self, query: Query) -> Candidates:
        """Select the objects that surely fit a query, and those that possibly do.

        Where the speaker faces the robot and has not said whose left, both readings count.
        """
        if not self.scene.objects:
            return Candidates(self.steady, self.steady, settled=True)
        facing = self.viewpoint is Viewpoint.OPPOSITE
        sides = [query.seen_by] if query.seen_by else list(Person) if facing else [Person.ROBOT]
        sure, possible = (
            np.logical_or.reduce([_Evaluation(self, lenient, side).select(query) for side in sides])
            for lenient in (False, True)
        )
        return Candidates(sure, sure | possible, bool((sure == possible).all()))

    def fit(self, label: Label) -> WordFit:
        """Score a label on every object.

        One whose view is missing or out of date may be anything.
        """
        if label not in self._fits:
            things = self.scene.objects
            views = [thing.view for thing in things if thing.view]
            given = iter(self._supports(views, label) if views else ())
            each = [next(given) if thing.view else _NO_VIEW for thing in things]
            sure = np.array([support.sure for support in each], bool)
            # A faint likeness is no rival once some object surely fits the word.
            any_sure = bool((sure & self.steady).any())
            possible = np.array([s.possible and not (s.faint and any_sure) for s in each], bool)
            possible |= self.mask(lambda thing: thing.changing)
            confidences = np.array([support.confidence for support in each], float)
            self._fits[label] = WordFit(confidences, sure, possible)
        return self._fits[label]

    def mask(self, test: Callable[[SceneObject], bool]) -> Mask:
        return np.array([test(thing) for thing in self.scene.objects], bool)

    def objects(self, mask: Mask) -> list[SceneObject]:
        return [self.scene.objects[index] for index in np.flatnonzero(mask)]

    def _reason(self, query: Query, sure: Mask, possible: Mask) -> str:
        """Explain, for a person, why the answer is `unsure`."""
        doubtful = np.flatnonzero(possible & ~sure)
        subject = "another object" if possible.sum() > 1 else "the object"
        for index in doubtful:
            weak = [label.word for label in query.labels if not self.fit(label).sure[index]]
            if doubt := _why_unsteady(self.scene.objects[index]):
                return f"{subject} that may fit {doubt}"
            if weak:
                return f'"{" ".join(weak)}" may fit {subject}, but the robot is not sure of it'
        return "the answer depends on an object that the robot is not sure of"


def _why_unsteady(thing: SceneObject) -> str:
    if thing.hidden:
        return "is hidden just now"
    if thing.view is None:
        return "has not settled yet"
    if thing.changing:
        return "is moving or has changed"
    return "could be several things" if thing.clump else ""


def _by_colour(query: Query) -> list[Query]:
    """Split a query for several colours into one for each, or else return none."""
    said = [label for label in query.labels if label.applies]
    colours = [label for label in said if ATTRIBUTES[label.attribute].count is Count.PER_AREA]
    rest = tuple(each for each in query.constraints if each not in colours)
    parts = [replace(query, constraints=(each, *rest), count=None) for each in colours]
    return parts if len(parts) > 1 and not query.among else []


class _Evaluation:
    """Evaluates queries from one person's side. If `lenient`, doubtful objects count too."""

    def __init__(self, resolver: Resolver, lenient: bool, side: Person) -> None:
        self._resolver, self._lenient, self._side = resolver, lenient, side
        self._landmarks: dict[Query, Mask] = {}

    def select(self, query: Query, pool: Mask | None = None) -> Mask:
        """Select the objects that fit a query, out of `pool` or else the whole scene."""
        kind = self._kind(query, pool)
        chosen, merits = kind, []
        for constraint in query.constraints:
            if chosen.any() and not is_word(constraint) and not isinstance(constraint, Rank):
                holds, merit = self._fit(constraint, kind)
                chosen = chosen & holds
                merits += [] if merit is None else [merit]
        chosen = self._ranked(query, chosen)
        wanted = query.count or 1
        for merit in merits if query.count or not query.plural else ():
            if chosen.sum() > wanted:
                chosen = spatial.ranked(merit, chosen, 1, wanted, CLEAR_LEAD)
        return chosen if chosen.sum() >= wanted else np.zeros_like(chosen)

    def _kind(self, query: Query, pool: Mask | None) -> Mask:
        """Select the objects that a query's words fit, among which "big" and
        "second" are judged.
        """
        resolver = self._resolver
        kind = (resolver.steady | self._lenient) if pool is None else pool.copy()
        if query.among:
            kind &= self.select(replace(query.among, plural=True))
        if query.topic is not None:
            kind &= resolver.mask(lambda thing: thing.id == resolver.topic) == query.topic
        if (only := query.only) is not None:
            kind &= resolver.mask(lambda thing: thing.id in only)
        for constraint in filter(is_word, query.constraints):
            kind &= self._fit(constraint, kind).holds
        if query.besides and (other := self.select(query.besides)).sum() == 1:
            kind &= ~other
        return kind

    def _fit(self, constraint: Constraint, kind: Mask) -> Fit:
        """Evaluate one constraint on every object."""
        resolver = self._resolver
        match constraint:
            case Label():
                fit = resolver.fit(constraint)
                return Fit(fit.possible if self._lenient else fit.sure)
            case Excluded(query):
                # An object is surely "not red" only if it is not even possibly red.
                contrary = _Evaluation(resolver, not self._lenient, self._side)
                steady = kind if not self._lenient else kind & resolver.steady
                return Fit(~contrary.select(query, steady))
            case Either(queries):
                return Fit(np.logical_or.reduce([self.select(query, kind) for query in queries]))
            case Towards(direction, whose):
                return spatial.in_region(resolver.layout, self._seen(direction, whose), kind)
            case Row(direction, whose, place):
                values = resolver.layout.scale(self._seen(direction, whose))
                return Fit(spatial.row_numbers(values) == place)
            case Together(count):
                return spatial.together(resolver.layout, kind, count)
            case Beyond() | Against():
                return self._relation(constraint, kind)
            case Between(first, second):
                ends = self.select(first)
                others = ends if second is first else self.select(second)
                between = spatial.between(resolver.layout, kind, ends, others)
                return self._counted(between, (ends, first.count), (others, second.count))
        assert isinstance(constraint, Alone)
        others = self.select(constraint.landmark) if constraint.landmark else np.ones_like(kind)
        return spatial.alone(resolver.layout, others)

    def _relation(self, constraint: Beyond | Against, kind: Mask) -> Fit:
        """Evaluate a relation to a landmark.

        "The red and blue cubes" are a red cube and a blue one, unless some cube is both.
        """
        if constraint.landmark not in self._landmarks:  # Shared and split ones nest, and recur.
            self._landmarks[constraint.landmark] = self.select(constraint.landmark)
        landmarks = self._landmarks[constraint.landmark]
        if not landmarks.any() and (parts := _by_colour(constraint.landmark)):
            if isinstance(constraint, Against) and constraint.contact is Contact.SURROUNDED:
                constraint = replace(constraint, contact=Contact.NEXT_TO)
            fits = [self._relation(replace(constraint, landmark=part), kind) for part in parts]
            merits = [fit.merit for fit in fits if fit.merit is not None]
            holds = np.logical_and.reduce([fit.holds for fit in fits])
            return Fit(holds, np.sum(merits, axis=0) if merits else None)
        if isinstance(constraint, Beyond):
            return self._beyond(constraint, kind, landmarks)
        fit = spatial.against(self._resolver.layout, constraint.contact, landmarks)
        return self._counted(fit, (landmarks, constraint.landmark.count))

    def _counted(self, fit: Fit, *groups: tuple[Mask, int | None]) -> Fit:
        """Make the best example of "next to two balls" the one that is close to both."""
        if fit.merit is None or not any(count for _, count in groups):
            return fit
        layout = self._resolver.layout
        gaps = [spatial.group_gaps(layout, members, count or 1) for members, count in groups]
        reach = np.sum(gaps, axis=0)
        return Fit(fit.holds & np.isfinite(reach), -reach)

    def _beyond(self, constraint: Beyond, kind: Mask, landmarks: Mask) -> Fit:
        """Evaluate "left of" and the like. "Above" and "under" mean a stack, if there is one."""
        layout = self._resolver.layout
        if constraint.direction in (Direction.TOP, Direction.BOTTOM):
            on = spatial.resting(layout, Contact.ON)
            above = on if constraint.direction is Direction.TOP else on.T
            stacked = spatial.with_any(above[:, landmarks])
            if layout.has_depth and (stacked & kind).any():
                return Fit(stacked)
        direction = self._seen(constraint.direction, constraint.whose)
        return spatial.beyond(layout, direction, landmarks, constraint.directly)

    def _ranked(self, query: Query, pool: Mask) -> Mask:
        """Apply a query's ranks. A further rank breaks a tie, or else must hold as well."""
        chosen = pool
        for rank in query.constraints:
            if isinstance(rank, Rank) and chosen.any():
                values = self._values(rank)
                group = (chosen if chosen.sum() > (query.count or 1) else pool) & np.isfinite(
                    values
                )
                last = rank.place + (query.count or 1) - 1
                tie = CLEAR_LEAD if query.plural and not query.count else TIE
                chosen = chosen & spatial.ranked(values, group, rank.place, last, tie)
        return chosen

    def _values(self, rank: Rank) -> Numbers:
        layout = self._resolver.layout
        if rank.landmark is None:
            return layout.scale(self._seen(rank.direction, rank.whose))
        nearness = spatial.nearness(layout, self.select(rank.landmark))
        return nearness if rank.direction is Direction.NEAR else -nearness

    def _seen(self, direction: Direction, whose: Person | None) -> Direction:
        """Convert a person's direction to the camera's. Plain "closest" means to the robot."""
        default = Person.ROBOT if direction in (Direction.NEAR, Direction.FAR) else self._side
        facing = self._resolver.viewpoint is Viewpoint.OPPOSITE
        turned = facing and (whose or default) is Person.TUTOR
        return (
            REVERSED.get(direction, direction) if turned and direction not in SIZES else direction
        )
