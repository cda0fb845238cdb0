"""Find objects that the picture's border cuts, which the barrier distance takes for background."""

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture, distance, salience
from colour_learner.vision.detection.contrast.blobs import FAINTEST, Blob, cut_blobs
from colour_learner.vision.magnitude import magnitude
from colour_learner.vision.samples import Mask

_EVEN_CORNERS = 0.1
"""The most that a corner may differ from the others if all four show one backdrop."""
_CLOSE_UP_CRISPNESS, _CLOSE_UP_STRENGTH, _CLOSE_UP_SHARE = 0.6, 0.2, 0.2
"""The least of each, the last as a share of the picture."""
_CLOSE_UP_BORDER = 0.4
"""The most of the picture's border that a close-up may cover."""
_COMPACT = 0.85
"""The least solidity. An arm with its hand has less."""
_VIVID = 0.45
"""The least tint of a thing at the side. A gripper is duller."""
_LEAST_SIZE = 12
"""Times the smallest object's area."""
_MOST_ELONGATION, _MOST_CUT = 1.7, 0.45
"""Length to width, and the share of the outline that the border makes. An arm has more."""
_LEAST_CONTRAST, _CONTRAST_PERCENTILE = 0.3, 15
"""Nearly all that is round the thing must differ from it by this much."""


def close_up(picture: Picture, ignored: Mask) -> list[Blob]:
    """Find one object that fills the picture and touches its sides, though no corner."""
    corners = picture.planes[[0, 0, -1, -1], [0, -1, 0, -1]]
    backdrop = np.median(corners, axis=0)
    if salience((corners - backdrop)[None]).max() > _EVEN_CORNERS:
        return []
    middle = (picture.shape[0] // 2, picture.shape[1] // 2)
    return [
        blob
        for blob in cut_blobs(picture, (picture.planes - backdrop) * ~ignored[..., None])
        if blob.mask[middle]
        and blob.crispness > _CLOSE_UP_CRISPNESS
        and blob.strength > _CLOSE_UP_STRENGTH
        and blob.area > _CLOSE_UP_SHARE * blob.mask.size
        and 0
        < masks.area(blob.mask & picture.border)
        < _CLOSE_UP_BORDER * masks.area(picture.border)
        and masks.solidity(blob.whole) > _COMPACT
    ]


def at_the_sides(picture: Picture, taken: Mask) -> list[Blob]:
    """Find vivid, compact things at the border that are mostly in view."""
    vividness = magnitude(*cv2.split(picture.planes)[1:])
    even = (vividness > _VIVID) & picture.even_hue & ~taken
    blobs = []
    for core in masks.pieces(
        masks.touching(even, picture.border), _LEAST_SIZE * picture.least_area
    ):
        mask = masks.filled(masks.grown(core) & ~taken)
        around = masks.ring(mask, 2, 4)
        cut = masks.area(mask & picture.border) / len(masks.outer_contour(mask))
        if (
            masks.elongation(mask) > _MOST_ELONGATION
            or cut > _MOST_CUT
            or masks.solidity(mask) < _COMPACT
        ):
            continue
        contrast = distance(picture.planes[around] - masks.mean_in(picture.planes, core))
        if len(contrast) and np.percentile(contrast, _CONTRAST_PERCENTILE) > _LEAST_CONTRAST:
            blobs.append(Blob(mask, FAINTEST, float(np.median(contrast)), exact=True))
    return blobs
