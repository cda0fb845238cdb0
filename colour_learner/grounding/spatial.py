"""What words of place and size mean, over a `SceneLayout`. Lengths are in typical object widths."""

from typing import NamedTuple

import numpy as np

from colour_learner.grounding.layout import Mask, Numbers, SceneLayout
from colour_learner.grounding.query import SIZES, Contact, Direction

TIE = 0.2
"""People cannot tell which of two objects is further along when they differ by less."""
CLEAR_LEAD = 0.75
"""Of several that fit, one that leads by this much is the one that a person would mean."""
_TOUCHING = 0.35
"""Outlines are a little off, and people say "touching" of things that nearly are."""
_CLOSE = 1.0
"""Things are next to each other if no other would fit between them."""
_NEIGHBOURHOOD, _FURTHEST_NEIGHBOUR = 1.5, 5.0
"""On a sparse table "next to" reaches this many times the smallest gap, up to this length."""
_GROUPED = 2.5
"""The widest gap from a member of a group to the next."""
_OFF_LINE = 0.5
"""How far "between" may stray from the line, as a share of the line's length."""
_CENTRAL = 1 / 3
"""The middle is the central third."""
_OFF_CENTRE = 0.1
"""Of the way to the image's edge. Nearer its centre, a lone thing is on neither side."""
_ENCLOSED = 0.5
"""The share of a thing's box that lies within a container's."""


class Fit(NamedTuple):
    """Which objects meet a constraint."""

    holds: Mask
    merit: Numbers | None = None
    """How good an example each object is, where a clearly better one would be meant."""


def in_region(layout: SceneLayout, direction: Direction, kind: Mask) -> Fit:
    """Evaluate "on the left" or "big". `kind` is the objects that the phrase's words fit.

    A place is judged among all the objects, failing that among that kind, and failing that in the
    image. A size is judged among the kind first.
    """
    if direction is Direction.MIDDLE:
        return _in_the_middle(layout, kind)
    values, everything = layout.scale(direction), np.ones_like(kind)
    if direction in SIZES:
        holds = _upper_half(values, kind)
        return Fit(holds if holds.any() else ~_upper_half(-values, everything), values)
    for group in (everything, kind):
        if (holds := _upper_half(values, group) & kind).any():
            return Fit(holds, values)
    return Fit(layout.across_image(direction) > _OFF_CENTRE, values)


def ranked(values: Numbers, pool: Mask, first: int, last: int, tie: float = TIE) -> Mask:
    """Select the objects ranked `first` to `last`, counted from 1, and any that tie with them."""
    order = np.sort(values[pool])[::-1]
    if len(order) < last:
        return np.zeros_like(pool)
    return pool & (values < order[first - 1] + tie) & (values > order[last - 1] - tie)


def row_numbers(values: Numbers) -> Numbers:
    """Number each object's row, from 1 for the row with the highest values."""
    numbers = np.zeros_like(values)
    while (rest := numbers == 0).any():
        numbers[rest & ~(values <= values[rest].max() - CLEAR_LEAD)] = numbers.max() + 1
    return numbers


def group_gaps(layout: SceneLayout, landmarks: Mask, count: int) -> Numbers:
    """Return how far each object must reach to take in `count` of the landmarks."""
    gaps = np.sort(layout.gaps[:, landmarks], axis=1)
    return gaps[:, count - 1] if count <= landmarks.sum() else np.full(len(gaps), np.inf)


def nearness(layout: SceneLayout, landmarks: Mask) -> Numbers:
    """Return minus each object's distance to the nearest landmark other than itself."""
    apart = (layout.gaps + layout.distances) / 2
    return -apart[:, landmarks].min(axis=1, initial=np.inf)


def beyond(layout: SceneLayout, direction: Direction, landmarks: Mask, directly: bool) -> Fit:
    """Evaluate "left of" or "bigger than" any of the landmarks."""
    values = layout.scale(direction)
    lead = values[:, None] - values[landmarks]
    if direction in SIZES:
        return Fit(with_any(lead >= TIE))
    ahead = lead >= 2 * TIE
    if not directly:
        return Fit(with_any(ahead))
    distances = layout.distances[:, landmarks]
    ahead &= lead >= distances / np.sqrt(2)  # Within 45 degrees of that direction.
    return Fit(with_any(ahead), -np.where(ahead, distances, np.inf).min(axis=1, initial=np.inf))


def against(layout: SceneLayout, contact: Contact, landmarks: Mask) -> Fit:
    """Evaluate "next to", "touching", "on" or "in" any of the landmarks."""
    if contact in (Contact.ON, Contact.IN):
        return Fit(with_any(resting(layout, contact)[:, landmarks]))
    gaps = layout.gaps[:, landmarks]
    if contact is Contact.SURROUNDED and landmarks.sum() > 1:
        second_nearest = group_gaps(layout, landmarks, 2)
        return Fit(second_nearest <= _NEIGHBOURHOOD * _CLOSE, -second_nearest)
    smallest = gaps.min(axis=0, initial=np.inf)
    reach = np.clip(_NEIGHBOURHOOD * smallest, _CLOSE, _FURTHEST_NEIGHBOUR)
    close = gaps <= (_TOUCHING if contact is Contact.TOUCHING else reach)
    return Fit(with_any(close), -gaps.min(axis=1, initial=np.inf))


def resting(layout: SceneLayout, contact: Contact) -> Mask:
    """Return a matrix that says, at [i, j], whether object i is on, or in, object j."""
    x0, y0, x1, y1 = (edge[:, None] for edge in layout.boxes.T)
    width, height = x1 - x0, y1 - y0
    shared_width = np.minimum(x1, x1.T) - np.maximum(x0, x0.T)
    shared_height = np.minimum(y1, y1.T) - np.maximum(y0, y0.T)
    holds = (shared_width >= _ENCLOSED * np.minimum(width, width.T)) & (y1 < y1.T)
    if contact is Contact.IN:
        holds &= (shared_height >= _ENCLOSED * height) & (width < width.T)
    else:
        holds &= shared_height >= -TIE * height
    if layout.has_depth:  # It is not merely behind.
        footprints = np.maximum(layout.halves[:, None], layout.halves)
        holds &= (np.abs(layout.offsets) <= footprints).all(axis=2)
    if layout.elevation is not None and contact is Contact.ON:
        holds &= layout.elevation[:, None] > layout.elevation
    return holds


def between(layout: SceneLayout, pool: Mask, first: Mask, second: Mask) -> Fit:
    """Evaluate "between". The best example is the one whose two landmarks are closest to it."""
    to_first = layout.distances[np.ix_(pool, first)][:, :, None]
    to_second = layout.distances[np.ix_(pool, second)][:, None, :]
    span = np.maximum(layout.distances[np.ix_(first, second)], 1e-9)
    along = (to_first**2 - to_second**2 + span**2) / (2 * span)
    inside = (along > TIE) & (along < span - TIE)
    inside &= to_first**2 - along**2 <= (_OFF_LINE * span) ** 2
    paths = np.full(len(pool), np.inf)
    paths[pool] = np.where(inside, to_first + to_second, np.inf).min(axis=(1, 2), initial=np.inf)
    return Fit(np.isfinite(paths), -paths)


def alone(layout: SceneLayout, others: Mask) -> Fit:
    """Evaluate "away from" all of the others. Where there are none, nothing is."""
    gaps = layout.gaps[:, others].min(axis=1, initial=_FURTHEST_NEIGHBOUR if others.any() else 0)
    return Fit(gaps >= _CLOSE, gaps)


def together(layout: SceneLayout, kind: Mask, count: int) -> Fit:
    """Evaluate "a group of three". The best examples have the rest of a group closest to them."""
    return Fit(group_gaps(layout, kind, 1) <= _GROUPED, -group_gaps(layout, kind, count - 1))


def with_any(pairs: Mask) -> Mask:
    """Select the objects whose row holds for some landmark."""
    return np.asarray(pairs.any(axis=1))


def _upper_half(values: Numbers, group: Mask) -> Mask:
    if not group.any():
        return group
    return group & (values >= (values[group].min() + values[group].max() + TIE) / 2)


def _in_the_middle(layout: SceneLayout, kind: Mask) -> Fit:
    """Evaluate "in the middle": of its kind if there are three, else of all, else of the image."""
    group = kind if kind.sum() >= 3 else np.ones_like(kind)
    if group.sum() < 3:
        return Fit(np.abs(layout.across_image(Direction.RIGHT)) <= _CENTRAL)
    along = layout.centres[:, np.ptp(layout.centres[group], axis=0).argmax()]
    low, high = along[group].min(), along[group].max()
    # The least total distance is the median of a row, and the centre of a heap.
    merit = -layout.distances[:, group].sum(axis=1)
    holds = (along > low + TIE) & (along < high - TIE)
    if group is not kind:
        central = np.abs(2 * along - low - high) <= _CENTRAL * (high - low)
        holds &= central | ranked(merit, group, 1, 1)
    return Fit(holds, merit)
