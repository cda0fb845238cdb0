"""The steps of finding, in order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from colour_learner.vision.finding import masks
from colour_learner.vision.finding.barrier import standing_out
from colour_learner.vision.finding.blobs import Blob, cut_blobs
from colour_learner.vision.finding.mats import things_on
from colour_learner.vision.finding.outline import enlarge, trace
from colour_learner.vision.finding.planes import Picture, Planes, distance, paint_out
from colour_learner.vision.finding.ranking import rank
from colour_learner.vision.finding.touching import part_touching
from colour_learner.vision.samples import Image, Mask, Region

_SMALLEST_SIDE = 8


@dataclass
class Layout:
    """The objects in a picture, the most prominent first, not yet outlined in full."""

    picture: Picture
    blobs: list[Blob]
    background: Planes | None = None
    """What is behind them, if that has been seen."""

    @cached_property
    def taken(self) -> Mask:
        return masks.union([blob.whole for blob in self.blobs], self.picture.shape)

    @cached_property
    def _behind(self) -> Planes:
        if self.background is not None:
            return self.background
        return paint_out(self.picture.planes, masks.grown(self.taken))

    def region(self, blob: Blob) -> Region:
        return trace(self.picture, blob, self._behind, self.taken)

    def in_doubt(self, blob: Blob) -> bool:
        """Its outline is irregular, and more than one surface lies round it, as when it is held."""
        around = self.picture.planes[masks.grown(blob.whole, 6) & ~masks.grown(self.taken, 2)]
        if blob.mat is not None or masks.solidity(blob.whole) * blob.crispness > 0.94:
            return False
        return len(around) > 0 and _variety(around, 90) > 0.04


def find_objects(
    image: Image,
    ignore: Mask | None = None,
    limit: int | None = None,
    second_opinion: Callable[[Image, Mask], Region | None] | None = None,
) -> list[Region]:
    """The objects in one image, the most prominent first. `ignore` may have any resolution.

    `second_opinion` is asked for the chief object within a mask, if colour leaves that in doubt.
    """
    picture = Picture(image)
    if min(picture.shape) < _SMALLEST_SIDE:
        return []
    ignored = masks.fitted(ignore, picture.shape)
    layout = Layout(picture, find_blobs(picture, ignored) or _close_up(picture, ignored))
    blobs, first = layout.blobs, []
    doubtful = second_opinion and (layout.in_doubt(blobs[0]) if blobs else _is_busy(picture))
    if second_opinion and doubtful and (better := second_opinion(image, ~ignored)):
        first = [better]
        blobs = [
            blob
            for blob in blobs
            if masks.overlap(enlarge(picture, blob.box), better.box) < 0.1
            and not layout.in_doubt(blob)
        ]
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
    if distance(corners - backdrop).max() > 0.1:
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


def _is_busy(picture: Picture) -> bool:
    """Whether the middle holds more than a surface with its grain and shading."""
    height, width = picture.shape
    middle = cv2.blur(picture.planes, (9, 9))[height // 6 : -height // 6, width // 6 : -width // 6]
    return _variety(middle[::2, ::2].reshape(-1, 3), 95) > 0.04


def _variety(colours: Planes, percentile: float) -> float:
    """How far colours stray from their median in hue, beyond what shading does to a surface."""
    usual = np.median(colours, axis=0)
    light, a, b = (colours - usual).T
    strays = np.percentile(np.hypot(a, b) - 0.1 * np.abs(light), percentile)
    return float(strays - 0.25 * np.hypot(*usual[1:]))
