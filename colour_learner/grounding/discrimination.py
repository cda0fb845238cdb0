"""The robot's own references, and its questions about which object is meant.

As in the 2009 paper's discrimination game, it looks for the description that sets one object apart
from the others. Each is checked with the resolver, so it means what the robot takes it to mean.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from colour_learner.attributes import ATTRIBUTES, Role
from colour_learner.grounding import spatial
from colour_learner.grounding.layout import Mask, Numbers
from colour_learner.grounding.query import (
    Constraint,
    Direction,
    Person,
    Query,
    Rank,
    Row,
    Towards,
    Viewpoint,
)
from colour_learner.grounding.resolver import Resolver
from colour_learner.values import Label, SceneObject

_WORD_COST = 0.6
"""A listener's effort for each word, where counting past one object costs 1."""
_DEPTH_COST = 0.2
"""The extra effort for near and far, which are harder to judge than left and right."""


_MIDDLE_COST = 1.5
"""The effort for "in the middle": more than for an end, less than for "second from"."""
_ROW_COST = 0.7
"""The effort for each row that is counted in a grid."""


def reference_to(thing: SceneObject, resolver: Resolver) -> Query | None:
    """Find the simplest query that says where an object is, and fits no other.

    Return None only if another object is in the same place, or the object is not steady.
    """
    target = resolver.mask(lambda each: each.id == thing.id)
    options = sorted(_references(thing, target, resolver), key=lambda option: option[0])
    return next((query for _, query in options if _picks(query, target, resolver)), None)


def best_question(
    candidates: Sequence[SceneObject], labels: Sequence[Label], resolver: Resolver
) -> tuple[Query, frozenset[str]] | None:
    """Find a description that fits about half the candidates, and return it with their ids.

    `labels` are the words that fit them all.
    """
    ids = frozenset(thing.id for thing in candidates)
    words = dict.fromkeys(label for thing in candidates for label in _sure_labels(thing))
    places = (Towards(direction, _whose(resolver)) for direction in _directions(resolver)[::2])
    features: list[Constraint] = [*words, Towards(Direction.BIG), *places]
    best: tuple[Constraint, Mask] | None = None
    shortfall = len(ids)
    for feature in features:
        sure, _, settled = resolver.select(Query((feature,), plural=True, only=ids))
        if settled and (imbalance := abs(2 * int(sure.sum()) - len(ids))) < shortfall:
            best, shortfall = (feature, sure), imbalance
        if shortfall <= 1:
            break
    chosen = resolver.objects(best[1]) if best else candidates[:1]
    offered = frozenset(thing.id for thing in chosen)
    if best:
        query = Query((best[0],), plural=len(chosen) > 1)
        kind = [
            label
            for label in labels
            if label.applies and ATTRIBUTES[label.attribute].role is not Role.NAME
        ]
        for each in (query, replace(query, constraints=(*kind, best[0]))):
            if each.plural or _picks(each, best[1], resolver):
                return each, offered
    reference = reference_to(chosen[0], resolver)
    return (reference, offered) if reference else None


def _references(
    thing: SceneObject, target: Mask, resolver: Resolver
) -> Iterator[tuple[float, Query]]:
    """Generate queries that may pick out an object, each with the effort it takes a listener."""
    labels, whose, directions = _sure_labels(thing), _whose(resolver), _directions(resolver)
    kinds = dict.fromkeys([(), *((label,) for label in labels), labels])
    # For one who faces the robot, each direction is the camera's opposite one.
    sign = -1 if whose else 1
    scales = [sign * resolver.layout.scale(direction) for direction in directions]
    grids = [(directions[i], rows) for i in (2, 3) if (rows := _grid_rows(scales[i])) is not None]
    for words in kinds:
        kind = np.logical_and.reduce([resolver.steady, *(resolver.fit(w).sure for w in words)])
        cost = _WORD_COST * len(words)
        places = [_place(values, kind, target) for values in scales]
        if kind.sum() == 3:
            yield cost + _MIDDLE_COST, Query((*words, Towards(Direction.MIDDLE)))
        for index, (direction, place) in enumerate(zip(directions, places, strict=True)):
            effort = cost + place + _DEPTH_COST * (index >= 2)
            if place == 1:
                yield effort, Query((*words, Towards(direction, whose)))
            if kind.sum() > 1:
                yield effort + _DEPTH_COST / 2, Query((*words, Rank(direction, whose, place)))
        for side, (direction, rows) in product((0, 1), grids):
            row = Row(direction, whose, int(rows[target][0]))
            place = _place(scales[side], kind & (rows == row.place), target)
            query = Query((*words, Rank(directions[side], whose, place), row))
            yield cost + place + _ROW_COST * row.place, query
        if words == labels:
            for side, depth in product((0, 1), (2, 3)):
                level = kind & (np.abs(scales[side] - scales[side][target]) < spatial.TIE)
                first = Rank(directions[side], whose, places[side])
                second = Rank(directions[depth], whose, _place(scales[depth], level, target))
                yield len(target) + first.place + second.place, Query((*words, first, second))


def _grid_rows(values: Numbers) -> Numbers | None:
    """Number the rows, if a listener would see some: each is straight and has several objects."""
    rows = spatial.row_numbers(values)
    members = (values[rows == number] for number in np.unique(rows))
    straight = all(len(row) > 1 and np.ptp(row) < 2 * spatial.TIE for row in members)
    return rows if straight and rows.max() > 1 else None


def _place(values: Numbers, group: Mask, target: Mask) -> int:
    """Return the target's rank in a group, from 1 for the highest value."""
    return 1 + int((values[group] > values[target]).sum())


def _picks(query: Query, target: Mask, resolver: Resolver) -> bool:
    return bool((resolver.select(query).possible == target).all())


def _sure_labels(thing: SceneObject) -> tuple[Label, ...]:
    """List an object's sure words, in the attributes that a listener can check on any object."""
    beliefs = [(name, belief) for name, belief in thing.beliefs.items() if ATTRIBUTES[name].asked]
    return tuple(Label(name, b.answer.word) for name, b in beliefs if b.answer and b.sure)


def _whose(resolver: Resolver) -> Person | None:
    return Person.TUTOR if resolver.viewpoint is Viewpoint.OPPOSITE else None


def _directions(resolver: Resolver) -> tuple[Direction, ...]:
    """Return the directions that the robot speaks of: two sideways, then two in depth."""
    if _whose(resolver):
        return Direction.LEFT, Direction.RIGHT, Direction.NEAR, Direction.FAR
    if resolver.layout.has_depth:
        return Direction.LEFT, Direction.RIGHT, Direction.FRONT, Direction.BACK
    return Direction.LEFT, Direction.RIGHT, Direction.TOP, Direction.BOTTOM
