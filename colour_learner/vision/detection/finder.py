"""The steps of finding, in order."""

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.barrier import standing_out
from colour_learner.vision.detection.blobs import Blob, cut_blobs
from colour_learner.vision.detection.cut_off import at_the_sides, close_up
from colour_learner.vision.detection.doubt import SecondOpinion, reconsider
from colour_learner.vision.detection.layout import Layout
from colour_learner.vision.detection.mats import things_on
from colour_learner.vision.detection.planes import Picture
from colour_learner.vision.detection.ranking import rank
from colour_learner.vision.detection.touching import part_touching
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
    layout = Layout(picture, find_blobs(picture, ignored) or close_up(picture, ignored))
    first, blobs = (
        reconsider(layout, second_opinion, ignored) if second_opinion else ([], layout.blobs)
    )
    if blobs and limit is None:
        blobs = blobs + at_the_sides(picture, layout.taken | ignored)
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
