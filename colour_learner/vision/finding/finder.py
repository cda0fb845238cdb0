"""The steps of finding, in order."""

import numpy as np

from colour_learner.vision.finding import masks
from colour_learner.vision.finding.barrier import standing_out
from colour_learner.vision.finding.blobs import Blob, cut_blobs
from colour_learner.vision.finding.doubt import SecondOpinion, reconsider
from colour_learner.vision.finding.layout import Layout
from colour_learner.vision.finding.mats import things_on
from colour_learner.vision.finding.planes import Picture, salience
from colour_learner.vision.finding.ranking import rank
from colour_learner.vision.finding.touching import part_touching
from colour_learner.vision.samples import Image, Mask, Region

_SMALLEST_SIDE = 8


def find_objects(
    image: Image,
    ignore: Mask | None = None,
    limit: int | None = None,
    second_opinion: SecondOpinion | None = None,
) -> list[Region]:
    """The objects in one image, the most prominent first. `ignore` may have any resolution.

    `second_opinion` is asked for the chief object within a mask, if colour leaves that in doubt.
    """
    picture = Picture(image)
    if min(picture.shape) < _SMALLEST_SIDE:
        return []
    ignored = masks.fitted(ignore, picture.shape)
    layout = Layout(picture, find_blobs(picture, ignored) or _close_up(picture, ignored))
    first, blobs = (
        reconsider(layout, second_opinion, ignored) if second_opinion else ([], layout.blobs)
    )
    return first + [layout.region(blob) for blob in blobs[: limit and limit - len(first)]]


def find_blobs(picture: Picture, ignored: Mask) -> list[Blob]:
    """The objects that the background surrounds."""
    difference = standing_out(picture, picture.border)
    difference[ignored] = 0
    return rank(picture, separate(picture, cut_blobs(picture, difference)))


def separate(picture: Picture, blobs: list[Blob]) -> list[Blob]:
    """Take things off their mats, and part those that touch."""
    things = [thing for blob in blobs for thing in things_on(picture, blob) or [blob]]
    return [part for thing in things for part in part_touching(picture, thing)]


def _close_up(picture: Picture, ignored: Mask) -> list[Blob]:
    """A photo cropped so tightly that its one object touches the sides, though no corner."""
    corners = picture.planes[[0, 0, -1, -1], [0, -1, 0, -1]]
    backdrop = np.median(corners, axis=0)
    if salience((corners - backdrop)[None]).max() > 0.1:
        return []
    difference = (picture.planes - backdrop) * ~ignored[..., None]
    middle = (picture.shape[0] // 2, picture.shape[1] // 2)
    return [
        blob
        for blob in cut_blobs(picture, difference)
        if blob.mask[middle]
        and blob.crispness > 0.7
        and blob.strength > 0.2
        and blob.area > 0.2 * blob.mask.size
        and 0 < masks.area(blob.mask & picture.border) < 0.3 * masks.area(picture.border)
        and masks.solidity(blob.whole) > 0.85
    ]
