"""Tell arms, grippers and people from what they hold, with no model.

A limb is whatever reaches in from outside the picture. Form decides, and never skin colour.
"""

from dataclasses import replace

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Map, Picture, Planes, distance, salience
from colour_learner.vision.detection.contrast.barrier_distance import standing_out
from colour_learner.vision.detection.contrast.blobs import Blob, cut_blobs
from colour_learner.vision.detection.contrast.touching import part_touching
from colour_learner.vision.samples import Mask

_PLAIN, _UNLIKE, _SALIENT = 0.08, 0.2, 0.15
"""Differences from the background: within the first a pixel is of it, past the others it is not."""
_PLAIN_SHARE = 0.45
"""A plain background fills more of the picture than this, and limbs less."""
_CRISP_EDGE = 0.15
_LIMB_OUTLINE, _THING_OUTLINE = 0.6, 0.85
"""The share of each one's outline that must be crisp."""
_ON_LIMB, _CUFF_SHARE, _SURROUNDED = 0.12, 0.2, 0.9
"""The share of a blob's surround that is limb: if attached, at most at a cuff, and all round."""
_ONE_THING, _THING_BEYOND_HAND, _HELD_SOLIDITY = 0.93, 0.9, 0.82
"""Solidities: above the first a blob has no fingers in it, and below the last it is no thing."""
_THINNEST = 2.5
"""Pixels. A thinner blob is a crease between fingers."""
_HAND_LENGTH = 1.6
"""The least length to width of a hand with its wrist."""
_HAND_TO_SLEEVE = (0.75, 1.3)
"""The range of a hand's thickness, relative to its sleeve's."""
_SMALLEST_HEAD, _HEAD_SQUARENESS = 0.09, 0.72
"""A head's least width as a share of the picture, and how square it can be."""
_BODY_WIDTH, _SHOULDER_REACH, _SHOULDER_DEPTH = 3.2, 2.3, 1.3
"""In head radii: a body at the border, and how near the head it must be how thick."""


def guess_limbs(picture: Picture) -> Mask:
    """Find limbs in a picture with no history, which works only against a plain background."""
    usual: Planes = np.median(picture.planes[::6, ::6].reshape(-1, 3), axis=0)
    difference = picture.planes - usual
    unlike = (distance(difference) > _UNLIKE) | (salience(difference) > _SALIENT)
    plain = distance(difference[::2, ::2]) < _PLAIN
    if unlike.mean() > _PLAIN_SHARE or plain.mean() < _PLAIN_SHARE:
        return np.zeros(picture.shape, bool)
    unlike = masks.grown(masks.shrunk(unlike, 2), 2)  # A cable or a seam is no limb.
    # A wall or a floor runs from one side to the other, and so does a pattern.
    limbs = [
        piece
        for piece in masks.pieces(masks.touching(unlike, picture.border), picture.least_area)
        if not (piece[:, 0].any() and piece[:, -1].any())
        and not (piece[0].any() and piece[-1].any())
    ]
    outlined = [limb for limb in limbs if _has_outline(picture, limb, _LIMB_OUTLINE)]
    return masks.union(outlined, picture.shape)


def is_body(picture: Picture, blob: Blob, limbs: Mask) -> bool:
    """Whether a blob that was found without the help of change is a head or a hand."""
    if blob.mat is not None or not (blob.mask & limbs).any():
        return False
    around = masks.ring(blob.whole, 2, 4)
    return masks.share_in(around, limbs) > _ON_LIMB and not _is_held(picture, blob, limbs)


def held_things(picture: Picture, limbs: Mask) -> list[Blob]:
    """Find what stands out from the colours with which the limbs come into the picture."""
    if not limbs.any():
        return []
    found = []
    for blob in _standing_out(picture, masks.shrunk(limbs), picture.border):
        things = [blob]
        if masks.solidity(blob.whole) < _ONE_THING:
            # It may be a hand as well, standing out from its sleeve. Start again from the cuff.
            sleeve = masks.shrunk(limbs & ~masks.grown(blob.whole), 2)
            cuff = masks.grown(sleeve, 6) & masks.shrunk(blob.whole)
            beyond = _standing_out(picture, masks.shrunk(blob.whole), cuff) if cuff.any() else []
            regrown = [replace(b, mask=masks.grown(b.mask) & blob.whole) for b in beyond]
            things = [b for b in regrown if masks.solidity(b.whole) > _THING_BEYOND_HAND] or things
        found += [part for thing in things for part in part_touching(picture, thing)]
    # Pixels next to the fingers are partly skin.
    return [
        replace(blob, mask=mask, crispness=1.0, exact=True)
        for blob in found
        if _has_outline(picture, blob.mask, _THING_OUTLINE)
        and (mask := blob.mask & ~masks.grown(masks.shrunk(limbs, 2) & ~blob.whole)).any()
        and _is_held(picture, blob, limbs)
    ]


def _standing_out(picture: Picture, within: Mask, entry: Mask) -> list[Blob]:
    if not (within & entry).any():
        return []
    return [
        blob
        for blob in cut_blobs(picture, standing_out(picture, entry, within))
        if blob.strength > (2 * _SALIENT if blob.dark else _SALIENT)
        and masks.thickness(blob.whole) > _THINNEST
    ]


def _has_outline(picture: Picture, mask: Mask, share: float) -> bool:
    """Whether a share of a mask's outline is near a crisp edge, as a shadow's is not."""
    x, y = masks.outer_contour(mask)[:, 0].T
    crisp = cv2.dilate(picture.edges, np.ones((5, 5), np.uint8))[y, x] > _CRISP_EDGE
    return bool((crisp | picture.border[y, x]).mean() > share)


def _is_held(picture: Picture, blob: Blob, limbs: Mask) -> bool:
    """Whether a blob on a limb is a thing that it holds, rather than a head or a bare hand."""
    x0, y0, x1, y1 = blob.box
    to_border = min(x0, y0, picture.shape[1] - x1, picture.shape[0] - y1)
    if to_border < masks.thickness(blob.whole) / 2:
        return False
    around = masks.ring(blob.whole, 2, 4)
    if masks.share_in(around, limbs) > _SURROUNDED and _is_before_body(blob, limbs):
        return True
    if masks.solidity(blob.whole) < _HELD_SOLIDITY:
        return False
    return not _is_head(picture, blob, limbs) and not _is_bare_hand(blob, limbs, around)


def _is_bare_hand(blob: Blob, limbs: Mask, around: Mask) -> bool:
    """Whether a blob carries on from the end of a sleeve, and is about as thick."""
    if masks.elongation(blob.whole) < _HAND_LENGTH or masks.share_in(around, limbs) > _CUFF_SHARE:
        return False
    sleeve = masks.touching(limbs & ~masks.grown(blob.whole), around)
    thinnest, thickest = _HAND_TO_SLEEVE
    return (
        bool(sleeve.any())
        and thinnest < masks.thickness(blob.whole) / masks.thickness(sleeve) < thickest
    )


def _is_before_body(blob: Blob, limbs: Mask) -> bool:
    """Whether a blob is in front of a chest or on a cloth, and not just framed by hair."""
    margin = masks.grown(blob.whole, max(4, round(masks.thickness(blob.whole))))
    return masks.share_in(margin, limbs) > _SURROUNDED


def _is_head(picture: Picture, blob: Blob, limbs: Mask) -> bool:
    """Whether a blob is round, and sits on shoulders that are much wider than it is."""
    radius = masks.thickness(blob.whole)
    hull = cv2.convexHull(masks.outer_contour(blob.whole))
    if 2 * radius < _SMALLEST_HEAD * max(limbs.shape) or masks.squareness(hull) > _HEAD_SQUARENESS:
        return False
    body = masks.touching(limbs, masks.grown(blob.whole))
    if masks.area(body & picture.border) < _BODY_WIDTH * radius:
        return False  # It narrows to a wrist.
    beyond = round(2 * radius)  # A body goes on past the picture's border.
    depth_in_body = _distance_to_edge(np.pad(body & ~masks.grown(blob.whole), beyond, "edge"))
    nearby = _distance_to_edge(~np.pad(blob.whole, beyond)) < _SHOULDER_REACH * radius
    return bool(depth_in_body[nearby].max() > _SHOULDER_DEPTH * radius)


def _distance_to_edge(mask: Mask) -> Map:
    return cv2.distanceTransform(masks.as_bytes(mask), cv2.DIST_L2, 3)
