"""Objects that the picture's border cuts, which a photo may have and the barrier cannot see."""

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture, distance, salience
from colour_learner.vision.detection.contrast.blobs import FAINTEST, Blob, cut_blobs
from colour_learner.vision.magnitude import magnitude
from colour_learner.vision.samples import Mask

_VIVID = 0.45


def close_up(picture: Picture, ignored: Mask) -> list[Blob]:
    """One object that fills the picture and touches its sides, though no corner."""
    corners = picture.planes[[0, 0, -1, -1], [0, -1, 0, -1]]
    backdrop = np.median(corners, axis=0)
    if salience((corners - backdrop)[None]).max() > 0.1:
        return []
    middle = (picture.shape[0] // 2, picture.shape[1] // 2)
    return [
        blob
        for blob in cut_blobs(picture, (picture.planes - backdrop) * ~ignored[..., None])
        if blob.mask[middle]
        and blob.crispness > 0.6
        and blob.strength > 0.2
        and blob.area > 0.2 * blob.mask.size
        and 0 < masks.area(blob.mask & picture.border) < 0.4 * masks.area(picture.border)
        and masks.solidity(blob.whole) > 0.85
    ]


def at_the_sides(picture: Picture, taken: Mask) -> list[Blob]:
    """Vivid, compact things that are mostly in view. An arm is long, and a gripper is dull."""
    vividness = magnitude(*cv2.split(picture.planes)[1:])
    even = (vividness > _VIVID) & picture.even_hue & ~taken
    blobs = []
    for core in masks.pieces(masks.touching(even, picture.border), 12 * picture.least_area):
        mask = masks.filled(masks.grown(core) & ~taken)
        around = masks.grown(mask, 4) & ~masks.grown(mask, 2)
        sides = cv2.minAreaRect(masks.outer_contour(mask))[1]
        cut = masks.area(mask & picture.border) / len(masks.outer_contour(mask))
        if max(sides) > 1.7 * min(sides) or cut > 0.45 or masks.solidity(mask) < 0.85:
            continue
        contrast = distance(picture.planes[around] - masks.mean_in(picture.planes, core))
        if len(contrast) and np.percentile(contrast, 15) > 0.3:
            blobs.append(Blob(mask, FAINTEST, float(np.median(contrast)), exact=True))
    return blobs
