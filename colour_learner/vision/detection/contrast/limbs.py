"""Whatever reaches in from outside the picture is an arm, a gripper or a person.

They are told from what they hold by form alone, and never by colour.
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


def guess_limbs(picture: Picture) -> Mask:
    """Limbs in a picture with no history. They can be made out only against a plain background."""
    usual: Planes = np.median(picture.planes[::6, ::6].reshape(-1, 3), axis=0)
    difference = picture.planes - usual
    unlike = (distance(difference) > 0.2) | (salience(difference) > 0.15)
    if unlike.mean() > 0.45 or (distance(difference[::2, ::2]) < 0.08).mean() < 0.45:
        return np.zeros(picture.shape, bool)
    unlike = masks.grown(masks.shrunk(unlike, 2), 2)  # A cable or a seam is no limb.
    # A wall or a floor runs from one side to the other, and so does a pattern.
    limbs = [
        piece
        for piece in masks.pieces(masks.touching(unlike, picture.border), picture.least_area)
        if not (piece[:, 0].any() and piece[:, -1].any())
        and not (piece[0].any() and piece[-1].any())
    ]
    return masks.union([limb for limb in limbs if _has_outline(picture, limb, 0.6)], picture.shape)


def is_body(picture: Picture, blob: Blob, limbs: Mask) -> bool:
    """Whether a blob that was found without the help of change is a head or a hand."""
    if blob.mat is not None or not (blob.mask & limbs).any():
        return False
    around = masks.grown(blob.whole, 4) & ~masks.grown(blob.whole, 2)
    return masks.area(around & limbs) > 0.12 * masks.area(around) and not is_held(
        picture, blob, limbs
    )


def held_things(picture: Picture, limbs: Mask) -> list[Blob]:
    """What stands out from the colours with which the limbs come into the picture."""
    if not limbs.any():
        return []
    found = []
    for blob in _standing_out(picture, masks.shrunk(limbs), picture.border):
        things = [blob]
        if masks.solidity(blob.whole) < 0.93:
            # It may be a hand as well, standing out from its sleeve. Start again from the cuff.
            sleeve = masks.shrunk(limbs & ~masks.grown(blob.whole), 2)
            cuff = masks.grown(sleeve, 6) & masks.shrunk(blob.whole)
            beyond = _standing_out(picture, masks.shrunk(blob.whole), cuff) if cuff.any() else []
            regrown = [replace(b, mask=masks.grown(b.mask) & blob.whole) for b in beyond]
            things = [b for b in regrown if masks.solidity(b.whole) > 0.9] or things
        found += [part for thing in things for part in part_touching(picture, thing)]
    # Pixels next to the fingers are partly skin.
    return [
        replace(blob, mask=mask, crispness=1.0, exact=True)
        for blob in found
        if _has_outline(picture, blob.mask, 0.85)
        and (mask := blob.mask & ~masks.grown(masks.shrunk(limbs, 2) & ~blob.whole)).any()
        and is_held(picture, blob, limbs)
    ]


def _standing_out(picture: Picture, within: Mask, entry: Mask) -> list[Blob]:
    if not (within & entry).any():
        return []
    return [
        blob
        for blob in cut_blobs(picture, standing_out(picture, entry, within))
        if blob.strength > (0.3 if blob.dark else 0.15) and masks.thickness(blob.whole) > 2.5
    ]


def _has_outline(picture: Picture, mask: Mask, share: float) -> bool:
    """Unlike a shadow, or the blush of a palm. The mask may stop a little short of its edge."""
    x, y = masks.outer_contour(mask)[:, 0].T
    crisp = cv2.dilate(picture.edges, np.ones((5, 5), np.uint8))[y, x] > 0.15
    return bool((crisp | picture.border[y, x]).mean() > share)


def is_held(picture: Picture, blob: Blob, limbs: Mask, outlined: bool = False) -> bool:
    """Whether a blob on a limb is a thing that it holds, rather than a head or a bare hand.

    If the model has `outlined` it, it is no scrap of a hand, and may be as spindly as scissors.
    """
    x0, y0, x1, y1 = blob.box
    if min(x0, y0, picture.shape[1] - x1, picture.shape[0] - y1) < 0.5 * masks.thickness(
        blob.whole
    ):
        return False
    around = masks.grown(blob.whole, 4) & ~masks.grown(blob.whole, 2)
    if masks.area(around & limbs) > 0.9 * masks.area(around) and _is_low_on(blob, limbs):
        return True
    spindly = outlined and masks.thickness(blob.whole) < 0.7 * masks.thickness(limbs)
    if not spindly and masks.solidity(blob.whole) < 0.82:
        return False
    return not _is_head(picture, blob, limbs) and not _is_bare_hand(blob, limbs, around)


def _is_bare_hand(blob: Blob, limbs: Mask, around: Mask) -> bool:
    """A hand and wrist carry on from the end of a sleeve, and are about as thick."""
    sides = cv2.minAreaRect(masks.outer_contour(blob.whole))[1]
    if max(sides) < 1.6 * min(sides) or masks.area(around & limbs) > 0.2 * masks.area(around):
        return False
    sleeve = masks.touching(limbs & ~masks.grown(blob.whole), around)
    return bool(sleeve.any()) and 0.75 < masks.thickness(blob.whole) / masks.thickness(sleeve) < 1.3


def _is_low_on(blob: Blob, limbs: Mask) -> bool:
    """In front of a chest or on a cloth, and not just framed by hair."""
    margin = masks.grown(blob.whole, max(4, round(masks.thickness(blob.whole))))
    return masks.area(margin & ~limbs) < 0.1 * masks.area(margin)


def _is_head(picture: Picture, blob: Blob, limbs: Mask) -> bool:
    """A head is round, and sits on shoulders that are much wider than it is."""
    radius = masks.thickness(blob.whole)
    hull = cv2.convexHull(masks.outer_contour(blob.whole))
    if 2 * radius < 0.09 * max(limbs.shape) or masks.squareness(hull) > 0.72:
        return False
    body = masks.touching(limbs, masks.grown(blob.whole))
    if masks.area(body & picture.border) < 3.2 * radius:
        return False  # It narrows to a wrist.
    beyond = round(2 * radius)  # A body goes on past the picture's border.
    depth_in_body = _distance_to_edge(np.pad(body & ~masks.grown(blob.whole), beyond, "edge"))
    nearby = _distance_to_edge(~np.pad(blob.whole, beyond)) < 2.3 * radius
    return bool(depth_in_body[nearby].max() > 1.3 * radius)


def _distance_to_edge(mask: Mask) -> Map:
    return cv2.distanceTransform(masks.as_bytes(mask), cv2.DIST_L2, 3)
