"""Take things off a card, a sheet of paper or a mat, which is only their background."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture, distance
from colour_learner.vision.detection.contrast.blobs import Blob, cut_blobs


class _SheetLimits(NamedTuple):
    plain_share: float
    """The least share of it that has the sheet's own colour."""
    squareness: float
    solidity: float
    misfit: float
    """The most by which it may differ from its convex hull, as a share of its area."""


_CARD = _SheetLimits(plain_share=0.35, squareness=0.94, solidity=0.96, misfit=0.025)
"""A white sheet may be small and heavily printed, so its outline must be exact."""
_MAT = _SheetLimits(plain_share=0.55, squareness=0.74, solidity=0.0, misfit=0.3)
_LEAST_SIZE = 12
"""Times the smallest object's area."""
_LARGE = 0.16
"""The share of the picture from which a plain, four-sided thing need not be white to be a mat."""
_HUGE = 0.3
"""The share from which a perfectly even thing is a mat whatever its shape."""
_WHITE_BRIGHTNESS, _WHITE_TINT = 3.0, 0.3
_SHADING, _PLAIN, _EVEN = 0.05, 0.1, 0.03
"""How far a sheet's own pixels vary: in brightness, in colour, and if it is perfectly even."""
_EVEN_SHARE = 0.7
_TABLE_TINT = 0.2
"""The tint from which a table can be recognised through a hole."""
_MARGIN = 0.08
"""Of the sheet's width. Its curled or shaded rim is no thing."""
_THING_CRISPNESS, _THING_STRENGTH, _DARK_THING_STRENGTH, _THING_SHARE = 0.7, 0.15, 0.35, 0.008
"""The least of each for a thing on a sheet, and not a fold or a shadow."""


def things_on(picture: Picture, blob: Blob) -> list[Blob]:
    """Find what lies on a blob, if the blob is a mat."""
    area = masks.area(blob.whole)
    if area < _LEAST_SIZE * picture.least_area:
        return []
    colours = picture.planes[blob.whole][:: 1 + area // 300]
    # Print is darker than its card, and may cover half of it.
    colour = np.median(colours[colours[:, 0] >= np.median(colours[:, 0]) - _SHADING], axis=0)
    share = area / blob.mask.size
    white = colour[0] > _WHITE_BRIGHTNESS and np.hypot(*colour[1:]) < _WHITE_TINT
    limits = _CARD if white else _MAT
    if share < _LARGE and not white:
        return []
    if not white:
        colour = np.median(colours, axis=0)
    difference = picture.planes - colour
    unlike = distance(difference)
    plain = blob.whole & (unlike < _PLAIN)
    if masks.area(plain) < limits.plain_share * area:
        return []

    hull = cv2.convexHull(masks.outer_contour(plain))
    sheet = cv2.fillConvexPoly(np.zeros(picture.shape, np.uint8), hull, 1).view(bool)
    even = share > _HUGE and masks.area(blob.whole & (unlike < _EVEN)) > _EVEN_SHARE * area
    if not even and masks.squareness(hull) < limits.squareness:
        return []
    # A white mug with a print on it is much like a card, but for its handle.
    misfit = masks.area(sheet & ~blob.whole) + masks.area(blob.whole & ~masks.grown(sheet, 2))
    if misfit > limits.misfit * area or masks.solidity(blob.whole) < limits.solidity:
        return []
    if white:
        # Nor is the table, seen through a handle, a thing on a mat.
        beyond = masks.mean_in(picture.planes, masks.ring(sheet, 2, 5))
        if np.hypot(*beyond[1:]) > _TABLE_TINT:
            difference[masks.grown(distance(picture.planes - beyond) < _TABLE_TINT, 2)] = 0
    inside = masks.shrunk(sheet)
    middle = masks.shrunk(sheet, max(2, round(_MARGIN * area**0.5)))
    return [
        replace(thing, mat=colour)
        for thing in cut_blobs(picture, difference * inside[..., None])
        if thing.crispness > _THING_CRISPNESS
        and (
            thing.exact
            or thing.strength > (_DARK_THING_STRENGTH if thing.dark else _THING_STRENGTH)
        )
        and masks.area(thing.whole) > _THING_SHARE * area
        and masks.area(thing.mask & middle) > 0.5 * thing.area
    ]
