"""A card, a sheet of paper or a mat is background to whatever is on it."""

from dataclasses import replace

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture, distance
from colour_learner.vision.detection.contrast.blobs import Blob, cut_blobs

_LARGE = 0.16
"""The share of the picture from which a plain, four-sided thing need not be white to be a mat."""
_HUGE = 0.3
"""The share from which a perfectly even thing is a mat whatever its shape."""


def things_on(picture: Picture, blob: Blob) -> list[Blob]:
    """What lies on the blob, if it is a mat."""
    area = masks.area(blob.whole)
    if area < 12 * picture.least_area:
        return []
    colours = picture.planes[blob.whole][:: 1 + area // 300]
    # Print is darker than its card, and may cover half of it.
    colour = np.median(colours[colours[:, 0] >= np.median(colours[:, 0]) - 0.05], axis=0)
    share = area / blob.mask.size
    white = colour[0] > 3.0 and np.hypot(*colour[1:]) < 0.3
    if share < _LARGE and not white:
        return []
    if not white:
        colour = np.median(colours, axis=0)
    difference = picture.planes - colour
    unlike = distance(difference)
    plain = blob.whole & (unlike < 0.1)
    if masks.area(plain) < (0.35 if white else 0.55) * area:
        return []

    hull = cv2.convexHull(masks.outer_contour(plain))
    sheet = cv2.fillConvexPoly(np.zeros(picture.shape, np.uint8), hull, 1).view(bool)
    even = share > _HUGE and masks.area(blob.whole & (unlike < 0.03)) > 0.7 * area
    if not even and masks.squareness(hull) < (0.94 if white else 0.74):
        return []
    # A white mug with a print on it is much like a card, but for its handle.
    misfit = masks.area(sheet & ~blob.whole) + masks.area(blob.whole & ~masks.grown(sheet, 2))
    if misfit > (0.025 if white else 0.3) * area or (white and masks.solidity(blob.whole) < 0.96):
        return []
    if white:
        # Nor is the table, seen through a handle, a thing on a mat.
        beyond = masks.mean_in(picture.planes, masks.grown(sheet, 5) & ~masks.grown(sheet, 2))
        if np.hypot(*beyond[1:]) > 0.2:
            difference[masks.grown(distance(picture.planes - beyond) < 0.2, 2)] = 0
    inside = masks.shrunk(sheet)
    middle = masks.shrunk(sheet, max(2, round(0.08 * area**0.5)))
    return [
        replace(thing, mat=colour)
        for thing in cut_blobs(picture, difference * inside[..., None])
        if thing.crispness > 0.7
        and (thing.exact or thing.strength > (0.35 if thing.dark else 0.15))
        and masks.area(thing.whole) > 0.008 * area
        and masks.area(thing.mask & middle) > 0.5 * thing.area
    ]
