"""What a still camera would see with nothing in front of it, and so what has changed."""

from dataclasses import dataclass

import cv2
import numpy as np

from colour_learner.vision.finding import masks
from colour_learner.vision.finding.barrier import standing_out
from colour_learner.vision.finding.blobs import Blob, cut_blobs
from colour_learner.vision.finding.planes import (
    Map,
    Picture,
    Planes,
    darkness,
    distance,
    edge_strength,
    paint_out,
    salience,
)
from colour_learner.vision.samples import Mask

_CHANGED = 0.1
_DRIFT = 0.1
"""How much of a difference too faint to be an object is taken in at each look."""


@dataclass(frozen=True)
class Change:
    blobs: list[Blob]
    """New things that the background surrounds."""
    limbs: Mask
    """New things that reach in from outside."""
    stale: Mask
    """Where the picture has changed and nothing has come: the light did, or something left."""
    light: Planes
    """How far every colour has moved since the last comparison."""


class Background:
    def __init__(self, picture: Picture, in_front: Mask) -> None:
        self.planes = _without(picture, in_front)
        self._clear = ~in_front

    def relearn(self, picture: Picture, stale: Mask, in_front: Mask) -> None:
        np.copyto(self.planes, _without(picture, in_front), where=masks.grown(stale, 2)[..., None])

    def compare(self, picture: Picture, ignored: Mask) -> Change | None:
        """None if it is another scene altogether."""
        difference = picture.planes - self.planes
        clear = self._clear[::4, ::4] & ~ignored[::4, ::4]
        if clear.mean() < 0.1:
            return None
        # Exposure, white balance and most changes of light move every pixel alike.
        light = np.median(difference[::4, ::4][clear], axis=0)
        self.planes = cv2.add(self.planes, (*light.tolist(), 0))
        difference = cv2.subtract(difference, (*light.tolist(), 0))
        difference[ignored] = 0
        apart = distance(difference)
        changed = apart > max(_CHANGED, 3 * float(np.median(apart[::4, ::4][clear])))
        if (apart > _CHANGED).mean() > 0.7:
            return None

        old_edges = edge_strength(self.planes)
        limbs, stale = np.zeros((2, *picture.shape), bool)
        # Shadows are judged apart, or their soft outlines would pass an arm off as a change of light.
        solid = changed & (salience(difference) > _CHANGED)
        for kind in (solid, changed & ~masks.grown(solid)):
            for piece in masks.pieces(masks.touching(kind, picture.border), picture.least_area):
                (limbs if _has_come(picture, piece, old_edges) else stale)[piece] = True
        difference[masks.grown(limbs | stale)] = 0
        blobs = []
        for blob in cut_blobs(picture, difference):
            if not _has_come(picture, blob.whole, old_edges):
                stale |= blob.whole
            elif (blob.mask & picture.border).any():
                limbs |= blob.mask
            else:
                blobs.append(blob)

        self._clear = ~masks.grown(masks.union([changed, *(b.whole for b in blobs)], picture.shape))
        cv2.accumulateWeighted(picture.planes, self.planes, _DRIFT, masks.as_bytes(self._clear))
        return Change(blobs, limbs, stale, light)

    def shows(self, picture: Picture, blob: Blob) -> bool:
        """Whether the blob's outline is in the background too, which makes it furniture."""
        return not _has_come(picture, blob.whole, edge_strength(self.planes))


def _without(picture: Picture, in_front: Mask) -> Planes:
    shade = darkness(standing_out(picture, picture.border)) > 0.06
    shadows = masks.touching(in_front | (shade & masks.grown(in_front, 16)), in_front)
    hidden = masks.grown(shadows, 2)
    return np.where(hidden[..., None], paint_out(picture.planes, hidden), picture.planes)


def _has_come(picture: Picture, mask: Mask, old_edges: Map) -> bool:
    """A thing that has come brings an outline. One that has gone leaves its outline behind."""
    x, y = masks.outer_contour(mask)[:, 0].T
    inside = ~picture.border[y, x]
    now, before = picture.edges[y, x][inside], old_edges[y, x][inside]
    return np.count_nonzero(now > 1.25 * before + 0.03) > 0.4 * len(now)
