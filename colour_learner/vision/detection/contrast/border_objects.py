"""Find objects that the picture's border cuts, which the barrier distance takes for background."""

import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture, distance, salience
from colour_learner.vision.detection.contrast.barrier_distance import standing_out
from colour_learner.vision.detection.contrast.blobs import Blob, cut_blobs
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
_LEAST_SIZE = 4
"""Times the smallest object's area."""
_MOST_ELONGATION, _MOST_CUT = 1.7, 0.45
"""Length to width, and the share of the outline that the border makes. An arm has more."""
_LEAST_CONTRAST = 0.3
"""By how much it must differ from what is round it."""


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
    interrupted = _unlike_the_border(picture) & ~taken
    if not interrupted.any():
        return []
    difference = standing_out(picture, picture.border & ~masks.grown(interrupted, 2))
    difference[~masks.touching(salience(difference) > _LEAST_CONTRAST / 2, interrupted) | taken] = 0
    return [
        blob
        for blob in cut_blobs(picture, difference)
        if blob.strength > _LEAST_CONTRAST
        and _LEAST_SIZE * picture.least_area < blob.area < _CLOSE_UP_SHARE * blob.mask.size
        and np.hypot(*masks.mean_in(picture.planes, blob.mask)[1:]) > _VIVID
        and masks.elongation(blob.mask) < _MOST_ELONGATION
        and masks.solidity(blob.whole) > _COMPACT
        and 0 < masks.border_share(blob.mask, 1) < _MOST_CUT
    ]


def _unlike_the_border(picture: Picture) -> Mask:
    """The vivid stretches of the border that differ from most of their side."""
    unlike = np.zeros(picture.shape, bool)
    for side in (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]):
        colours = picture.planes[side]
        differs = (
            distance(colours - np.median(colours, axis=0).astype(np.float32)) > _LEAST_CONTRAST
        )
        unlike[side] |= differs & (np.hypot(*colours.T[1:]) > _VIVID)
    return unlike
