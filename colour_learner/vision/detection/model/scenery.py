"""Tell the scenery from the objects: people, the table, and whatever runs out of the picture."""

from collections.abc import Sequence

import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Map, Planes, distance
from colour_learner.vision.detection.detector import centrality
from colour_learner.vision.detection.model.detr import ClassBox
from colour_learner.vision.detection.model.proposals import Prompter, Proposal
from colour_learner.vision.samples import Mask

_SURE_SURFACE, _SURE_THING, _SURELY_A_THING = 0.5, 0.7, 0.85
"""The least confidence for a surface, for a thing on it, and for one to be cut out of it."""
_MOST_OF_THE_TABLE = 0.7
"""A mask that covers more of the table than this is the table again."""
_BELOW_MIDDLE = 0.3
"""Where a table is expected, in half heights of the picture."""
_MOST_ON_PERSON = 0.3
"""The share of a table that a person's mask may cover."""
_FITS_BOX = 0.55
"""The IoU from which a mask's bounds are those of a person's box."""
_SAME_SURFACE = 0.1
"""The difference in colour under which two surfaces that meet are one table, as planks are."""
_HEAD_HEIGHT = 0.6
"""Of a person, as a webcam sees them."""
_IN_PERSON_HULL = 0.5
"""The share of a thing within a person's outline from which it is in front of them."""
_HAND_SHARE = 0.08
"""The share of a thing's outline that a hand touches when it holds it."""
_LARGE_SURFACE = 0.12
"""Of the picture."""
_LEAST_LOAD = 0.015
"""The share of a surface that things must take up for it to be a table in full view."""
_UPRIGHT, _LEAST_UPRIGHT_LOAD = 1.3, 0.09
"""A surface with this height to width must bear more, or a carton is a table for its cap."""
_EXPLAINED_GAPS = 0.35
"""The share of its gaps that those things must fill."""
_FAINT_EDGE, _FADED_OUTLINE = 0.025, 0.3
"""A mask with this share of its outline on no stronger edge is a patch of something larger."""
_HELD_UP, _CENTRAL = 0.09, 0.6
"""The share of the picture, and the centrality, from which a held thing is being shown."""
_SURE_HELD_THING, _COMPACT = 0.6, 0.8
"""The least confidence and solidity of such a thing, if no hand is seen to hold it."""
_AT_BORDER, _HEMMED_IN = 0.05, 0.6
"""Shares of a patch of wall's outline: on the border, and on the border or a person."""
_WALL_AT_TOP = 0.2
"""The share of the picture's top that a wall covers."""
_GLIMPSE = 0.06
"""A smaller share of the picture is a finger or a reflection, and not someone showing a thing."""
_BODY = 0.1
"""The share of the picture from which a person is a body before a wall, not an arm on a table."""


def people_in(prompter: Prompter, boxes: Sequence[ClassBox]) -> Mask:
    """For each person's box, take the sure mask that fills it best."""
    people = np.zeros(prompter.encoded.shape, bool)
    for found in boxes:
        segments = prompter.encoded.within(found.box) + [p.segment for p in prompter.proposals]
        fits = [
            (fit * segment.confidence, segment)
            for segment in segments
            if (fit := masks.overlap(masks.bounds(segment.mask), found.box)) > _FITS_BOX
        ]
        if fits:
            people |= max(fits, key=lambda entry: entry[0])[1].mask
    return people


def may_be_table_in_view(proposal: Proposal) -> bool:
    return _is_large(proposal) and not proposal.runs_out


def _is_large(proposal: Proposal) -> bool:
    return proposal.segment.confidence > _SURE_SURFACE and proposal.mask.mean() > _LARGE_SURFACE


def find_support(proposals: Sequence[Proposal], people: Mask, planes: Planes) -> Mask:
    """Find the bare surface that things stand on: large, central, and low in the picture."""
    rows, columns = (np.linspace(-1, 1, count) for count in people.shape)
    weights = np.exp(-2 * (rows[:, None] - _BELOW_MIDDLE) ** 2 - 2 * columns**2)
    things = [p for p in proposals if p.point_confidence > _SURE_THING and not p.runs_out]
    surfaces = [
        proposal
        for proposal in proposals
        if _is_large(proposal)
        and proposal.point_confidence > 0
        and masks.share_in(proposal.mask, people) < _MOST_ON_PERSON
        and (proposal.runs_out or _bears(proposal.mask, things, people))
    ]
    best = max(surfaces, key=lambda p: p.segment.confidence * weights[p.mask].sum(), default=None)
    if best is None:
        return np.zeros_like(people)
    colour, around = masks.mean_in(planes, best.mask), masks.grown(best.mask, 2)
    more = [
        proposal.mask
        for proposal in proposals
        if proposal.runs_out
        and (around & proposal.mask).any()
        and masks.share_in(proposal.mask, best.mask) < 0.5
        and distance(masks.mean_in(planes, proposal.mask & ~best.mask) - colour) < _SAME_SURFACE
    ]
    # SAM may answer with the table and all that is on it.
    swallowed = [
        proposal.mask
        for proposal in proposals
        if proposal.segment.confidence > _SURELY_A_THING
        and not proposal.runs_out
        and masks.share_in(best.mask, proposal.mask) < _MOST_OF_THE_TABLE
    ]
    return masks.union([best.mask, *more], people.shape) & ~masks.union(swallowed, people.shape)


def upper_part(people: Mask) -> Mask:
    """The top of each person who is large enough to have a head in view."""
    heads = np.zeros_like(people)
    for person in masks.pieces(people, _BODY / 3 * people.size):
        _, top, _, bottom = masks.bounds(person)
        rows = slice(top, top + round(_HEAD_HEIGHT * (bottom - top)))
        heads[rows] |= masks.filled(person)[rows]
    return heads


def is_person_without_table(support: Mask, people: Mask) -> bool:
    """Whether a person is in view and no table, so that only what they hold can be an object."""
    return bool(people.mean() > _GLIMPSE) and (not support.any() or _is_wall(support, people))


def without_shelf(things: Sequence[Proposal], people: Mask) -> list[Proposal]:
    """If a large thing is held up in the middle, whatever else is in view is only behind it."""
    held_up = [t for t in things if _fills_the_middle(t.mask) and is_held(t.mask, people)]
    return held_up or list(things)


def is_held_up(proposal: Proposal) -> bool:
    """Whether it is large, central, compact and sure, as a thing before the camera is.

    The hand may be out of sight behind it.
    """
    return (
        proposal.point_confidence > _SURE_HELD_THING
        and _fills_the_middle(proposal.mask)
        and masks.solidity(proposal.mask) > _COMPACT
    )


def _fills_the_middle(mask: Mask) -> bool:
    return bool(mask.mean() > _HELD_UP and centrality(masks.bounds(mask), mask.shape) > _CENTRAL)


def is_held(mask: Mask, people: Mask) -> bool:
    """Whether a hand touches it, and it is in front of the body or nearer the picture's middle."""
    around = masks.grown(mask, 2) & ~mask
    if masks.share_in(around, people) < _HAND_SHARE:
        return False
    thing, person = (centrality(masks.bounds(part), mask.shape) for part in (mask, people))
    return thing > person or masks.share_in(mask, masks.hull(people)) > _IN_PERSON_HULL


def _is_wall(surface: Mask, people: Mask) -> bool:
    """Whether it is behind a person who faces the camera, and so bears nothing."""
    rows = len(people)
    reaches_the_top = surface[: rows // 8].mean() > _WALL_AT_TOP
    return bool(people.mean() > _BODY and people[: rows // 3].any() and reaches_the_top)


def _bears(surface: Mask, things: Sequence[Proposal], people: Mask) -> bool:
    """Whether the gaps in a convex mask are things that stand on it. Print leaves no gaps."""
    x0, y0, x1, y1 = masks.bounds(surface)
    upright = (y1 - y0) / len(surface) > _UPRIGHT * (x1 - x0) / surface.shape[1]
    least_load = _LEAST_UPRIGHT_LOAD if upright else _LEAST_LOAD
    hull = masks.hull(surface)
    gaps = masks.grown(masks.shrunk(hull & ~surface & ~people))
    standing = [thing.mask for thing in things if masks.share_in(thing.mask, gaps) > 0.5]
    load = masks.area(masks.union(standing, gaps.shape) & gaps)
    return load > max(least_load * masks.area(surface), _EXPLAINED_GAPS * masks.area(gaps))


def is_backdrop(proposal: Proposal, people: Mask, edges: Map) -> bool:
    """Whether it is a patch of wall or table: it ends at the border, at a person, or nowhere."""
    mask = proposal.mask
    outline = mask & ~masks.shrunk(mask)
    hemmed_in = proposal.border_share + masks.share_in(outline, masks.grown(people, 2))
    faint = edges[outline] < _FAINT_EDGE + np.median(edges[mask])
    only_boxed = proposal.point_confidence < _SURE_SURFACE and mask.mean() > _LARGE_SURFACE / 2
    fades_out = only_boxed and faint.mean() > _FADED_OUTLINE
    x0, y0, x1, y1 = box = masks.bounds(mask)
    sides = sum(gap < 2 for gap in (x0, y0, mask.shape[1] - x1, mask.shape[0] - y1))
    cuts_a_corner = sides > 1 and centrality(box, mask.shape) < _CENTRAL
    is_hemmed_in = proposal.border_share > _AT_BORDER and hemmed_in > _HEMMED_IN
    is_wall_patch = is_hemmed_in and not (people.any() and is_held_up(proposal))
    return bool(fades_out or cuts_a_corner or is_wall_patch)
