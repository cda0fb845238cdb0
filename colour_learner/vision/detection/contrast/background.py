"""Background subtraction: model what a still camera sees behind the objects, and find changes."""

from dataclasses import dataclass

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import (
    EDGE_TREMOR,
    Map,
    Picture,
    Planes,
    distance,
    edge_strength,
    paint_out,
    salience,
)
from colour_learner.vision.detection.contrast.blobs import Blob, cut_blobs
from colour_learner.vision.samples import Mask

_CHANGED = 0.09
"""The difference in colour from which a pixel shows something else."""
_DRIFT = 0.1
"""How much of a difference too faint to be an object is taken in at each look."""
_LEAST_CLEAR = 0.1
"""The share of the picture that must be bare background for the light to be measured on it."""
_OTHER_SCENE = 0.7
"""The share of changed pixels from which the model is of no more use."""
_NOISE_WIDTHS = 3
"""Times the background's median difference, below which a difference is noise."""
_SURELY_CHANGED = 1.3
"""Times the threshold. Painting a thing out cannot be undone, so it takes clearer evidence."""
_FAINT = 0.04
"""The mean difference below which a blob is only a tremor's edge."""
_DISTURBED_THING, _DISTURBED_LIMB = 0.04, 0.02
"""The share of each that must change for it to have moved. Limbs seldom keep still."""
_STRONGER_EDGE = (1.25, 0.03)
"""The factor and the step by which an edge must grow to be a new one."""
_NEW_OUTLINE = 0.3
"""The share of an outline by which new edges must outnumber lost ones."""


@dataclass(frozen=True)
class BackgroundChange:
    blobs: list[Blob]
    """New things that the background surrounds."""
    limbs: Mask
    """New things that reach in from outside."""
    stale: Mask
    """Where the picture has changed and nothing has come: the light did, or something left."""
    light: Planes
    """How far every colour has moved since the last comparison."""


class Background:
    """The background model.

    What lies behind the first picture's things is unknown, so they stay part of the model until
    they are disturbed. Only then is it guessed.
    """

    def __init__(self, picture: Picture, things: list[Blob], limbs: Mask) -> None:
        self.planes = picture.planes.copy()
        self.things = things
        self.limbs = masks.pieces(limbs)
        self._clear = np.ones(picture.shape, bool)

    def relearn(self, picture: Picture, stale: Mask, in_front: Mask) -> None:
        """Take the `stale` places from the picture, painting out what is in front of them."""
        undisturbed = masks.union([thing.whole for thing in self.things] + self.limbs, stale.shape)
        stale = stale & ~masks.grown(undisturbed, 4)
        painted = _without(picture.planes, in_front & ~undisturbed)
        fringe = masks.grown(stale, 2) & ~masks.grown(in_front, 2)
        np.copyto(self.planes, painted, where=(stale | fringe)[..., None])

    def compare(self, picture: Picture, ignored: Mask) -> BackgroundChange | None:
        """Find what differs from the background, or return None if the whole scene does."""
        clear = self._clear[::4, ::4] & ~ignored[::4, ::4]
        if clear.mean() < _LEAST_CLEAR:
            return None
        # Exposure, white balance and most changes of light move every pixel alike.
        light = np.median((picture.planes[::4, ::4] - self.planes[::4, ::4])[clear], axis=0)
        self.planes = cv2.add(self.planes, (*light.tolist(), 0))
        difference, apart, old_edges = self._difference(picture, ignored)
        if (apart > _CHANGED).mean() > _OTHER_SCENE:
            return None
        threshold = max(_CHANGED, _NOISE_WIDTHS * float(np.median(apart[::4, ::4][clear])))
        if self._release(apart > _SURELY_CHANGED * threshold):
            difference, apart, old_edges = self._difference(picture, ignored)
        changed = apart > threshold

        limbs, stale = np.zeros((2, *picture.shape), bool)
        # Shadows are judged apart, or their soft outlines would pass an arm off as mere light.
        solid = changed & (salience(difference) > _CHANGED)
        for kind in (solid, changed & ~masks.grown(solid)):
            for piece in masks.pieces(masks.touching(kind, picture.border), picture.least_area):
                (limbs if _has_come(picture, piece, old_edges) else stale)[piece] = True
        difference[masks.grown(limbs | stale)] = 0
        known = masks.union([thing.whole for thing in self.things], picture.shape)
        blobs = []
        for blob in cut_blobs(picture, difference):
            faint = masks.mean_in(apart, blob.mask)[0] < _FAINT
            if faint or masks.area(blob.mask & known) > 0.5 * blob.area:
                continue
            if not _has_come(picture, blob.whole, old_edges):
                stale |= blob.whole
            elif (blob.mask & picture.border).any():
                limbs |= blob.mask
            else:
                blobs.append(blob)

        self._clear = ~masks.grown(masks.union([changed, *(b.whole for b in blobs)], picture.shape))
        cv2.accumulateWeighted(picture.planes, self.planes, _DRIFT, masks.as_bytes(self._clear))
        return BackgroundChange(blobs, limbs, stale, light)

    def bare(self) -> Planes:
        """Return the background, with a guess at what the first picture's things hide."""
        return _without(self.planes, masks.union([t.whole for t in self.things], self._clear.shape))

    def shows(self, picture: Picture, blob: Blob) -> bool:
        """Whether the blob's outline is in the background too."""
        return not _has_come(picture, blob.whole, edge_strength(self.planes))

    def _difference(self, picture: Picture, ignored: Mask) -> tuple[Planes, Map, Map]:
        """The difference; its size, less what noise or a tremor explains; and the old edges."""
        difference = picture.planes - self.planes
        difference[ignored] = 0
        old_edges = edge_strength(self.planes)
        explained = picture.noise + EDGE_TREMOR * np.minimum(picture.edges, old_edges)
        return difference, np.maximum(distance(difference) - explained, 0), old_edges

    def _release(self, changed: Mask) -> bool:
        """Paint out whichever of the first picture's things and limbs have been disturbed."""
        changed = cv2.erode(masks.as_bytes(changed), np.ones((2, 2), np.uint8)).view(bool)

        def disturbed(mask: Mask, share: float) -> bool:
            return masks.area(changed & masks.grown(mask)) > share * masks.area(mask)

        things = [thing for thing in self.things if disturbed(thing.whole, _DISTURBED_THING)]
        released = [thing.whole for thing in things]
        released += [limb for limb in self.limbs if disturbed(limb, _DISTURBED_LIMB)]
        if released:
            self.things = [thing for thing in self.things if thing not in things]
            self.limbs = [limb for limb in self.limbs if not disturbed(limb, _DISTURBED_LIMB)]
            gone = masks.union(released, changed.shape)
            hidden = masks.union([gone, *(thing.whole for thing in self.things)], changed.shape)
            painted = _without(self.planes, hidden)
            np.copyto(self.planes, painted, where=masks.grown(gone, 2)[..., None])
        return bool(released)


def _without(planes: Planes, in_front: Mask) -> Planes:
    hidden = masks.grown(in_front, 2)
    return np.where(hidden[..., None], paint_out(planes, hidden), planes)


def _has_come(picture: Picture, mask: Mask, old_edges: Map) -> bool:
    """Whether a changed patch is a new thing, and not the spot that one has left.

    A thing that comes brings an outline, and one that goes takes its outline away.
    The side of a thing that has only shifted does both, and a change of light does neither.
    """
    x, y = masks.outer_contour(mask)[:, 0].T
    inside = ~picture.border[y, x]
    now, before = picture.edges[y, x][inside], old_edges[y, x][inside]
    gain, step = _STRONGER_EDGE
    gained, lost = now > gain * before + step, before > gain * now + step
    return masks.area(gained) - masks.area(lost) > _NEW_OUTLINE * len(now)
