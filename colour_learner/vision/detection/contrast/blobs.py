"""Cut a map of differences from the background into blobs, each at the level that suits it."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Map, Picture, Planes, darkness, salience
from colour_learner.vision.samples import Mask

FAINTEST = 0.07
"""The least salience that can be an object."""
_FAINTEST_DARK = 0.1
"""The same for a thing that is only darker, as shadows are too."""
_LEVEL_RATIO, _HIGHEST_LEVEL = 1.45, 0.8
"""The step from one threshold to the next, and the last threshold."""
_TINTED = 0.37
"""The ratio of tint to darkness above which a pixel is no shadow."""
_SMALL_CASTER, _LARGE_CASTER = 0.1, 0.3
"""Of a dark patch's area. A smaller tinted thing is a label on it; a larger one casts it."""
_COMPACT_CASTER = 0.8
"""The solidity from which a tinted thing between those sizes may cast it."""
_DRAWN_MIDDLE = 0.15
"""The least share of a drawn shape that lies well inside its line."""
_EVEN_LINE, _LINE_CONTRAST = 0.4, 1.6
"""A drawn line's faintest part, relative to its strongest and to the shape's middle."""
_ROUGHEST_GRAIN, _SMOOTH_SHARE = 0.15, 0.7
"""Grain above this, in a picture with this share of smooth pixels, is a large object's."""
_SHORTEST_OUTLINE = 10
_EDGE_BY_LEVEL, _EDGE_BY_MEAN, _EDGE_BY_STRENGTH = 1.1, 0.4, 0.6
"""A crisp edge reaches these multiples of the threshold, the outline's mean and the salience."""
_CRISPNESS_POWER = 4
_CLEAN_CUT = 0.93
"""The share of its area that a blob must be worth for no higher threshold to be tried."""
_SMOOTH_OUTLINE = 1.1
"""An outline may be this much longer than its hull's, from the pixel grid alone."""


@dataclass(frozen=True, eq=False)
class Blob:
    """A candidate object, as a mask of the small picture."""

    mask: Mask
    level: float
    """The salience at which it was cut out."""
    strength: float
    """Its mean salience."""
    crispness: float = 1.0
    """The share of its outline that lies on an edge in the picture."""
    dark: bool = False
    """It differs from the background only by being darker."""
    exact: bool = False
    """Its mask is better than colour alone could trace."""
    mat: Planes | None = None
    """The colour of the mat that it lies on."""

    @cached_property
    def box(self) -> Box:
        return masks.bounds(self.mask)

    @cached_property
    def area(self) -> int:
        return masks.area(self.mask)

    @cached_property
    def whole(self) -> Mask:
        """The mask without holes."""
        return masks.filled(self.mask)


def cut_blobs(picture: Picture, difference: Planes) -> list[Blob]:
    """Threshold coloured and pale things, and then the dark patches that are not their shadows."""
    dark = darkness(difference)
    blobs = _cut(picture, salience(difference), FAINTEST)
    tinted = salience(np.maximum(difference, np.array([0, -9, -9], np.float32))) > _TINTED * dark
    for patch in _cut(picture, dark, _FAINTEST_DARK):
        around = masks.grown(patch.mask)
        touching = [
            blob for blob in blobs if _near(blob.box, patch.box) and (blob.mask & around).any()
        ]
        theirs = masks.union([blob.mask for blob in touching], picture.shape)
        if _is_drawn(patch, dark):
            blobs = [blob for blob in blobs if masks.area(blob.mask & patch.whole) < blob.area / 2]
            blobs.append(replace(patch, mask=patch.whole, dark=True, exact=True))
        elif not _is_shadow(patch, theirs & tinted):
            blobs = [blob for blob in blobs if blob not in touching]
            blobs.append(replace(patch, mask=patch.mask | theirs, dark=True))
    return blobs


def _is_shadow(patch: Blob, tinted: Mask) -> bool:
    """Whether a dark patch is the shadow of the tinted thing that it touches."""
    share = masks.area(tinted) / patch.area
    if not _SMALL_CASTER < share < _LARGE_CASTER:
        return share >= _LARGE_CASTER
    around = masks.ring(tinted, 1, 2)
    beside_it = masks.area(around & patch.whole) < masks.area(around) / 2
    return beside_it and masks.solidity(tinted) > _COMPACT_CASTER


def _is_drawn(patch: Blob, dark: Map) -> bool:
    """Whether it is a thin, even line round a pale middle, as an outlined or hatched symbol is."""
    place = masks.window(patch.box, 1)
    whole, dark = patch.whole[place], dark[place]
    middle = masks.shrunk(whole, 3)
    if masks.area(middle) < _DRAWN_MIDDLE * masks.area(whole):
        return False
    x, y = masks.outer_contour(whole)[:, 0].T
    line = np.sort(cv2.dilate(dark, np.ones((5, 5), np.uint8))[y, x])
    faintest, strongest = line[len(line) // 10], line[-len(line) // 10]
    inside = masks.mean_in(dark, middle)[0]
    return bool(faintest > max(_EVEN_LINE * strongest, _LINE_CONTRAST * inside))


def _near(one: Box, other: Box) -> bool:
    return all(one[k] <= other[k + 2] and other[k] <= one[k + 2] for k in (0, 1))


def _cut(picture: Picture, values: Map, faintest: float) -> list[Blob]:
    # The median is the background's grain, unless it is so high that an object fills the picture.
    grain = float(np.median(values[::4, ::4]))
    smooth = picture.edges[::4, ::4] < _ROUGHEST_GRAIN
    if grain > _ROUGHEST_GRAIN and smooth.mean() > _SMOOTH_SHARE:
        grain = _ROUGHEST_GRAIN / 2
    level = max(faintest, 2 * grain)
    blobs = []
    for (x, y), blob in _best_cut(values, picture.clear_edges, level, picture.least_area)[1]:
        mask = np.zeros(picture.shape, bool)
        mask[y : y + blob.mask.shape[0], x : x + blob.mask.shape[1]] = blob.mask
        blobs.append(replace(blob, mask=mask))
    return blobs


def _best_cut(
    values: Map, edges: Map, level: float, least_area: int
) -> tuple[float, list[tuple[tuple[int, int], Blob]]]:
    """Choose each blob above `level`, or else the blobs within it, whichever is worth more.

    Worth is area, discounted for an outline that is ragged, hollow or off the picture's edges. So
    a glow or a reflection is shed, and a many-coloured thing stays whole. Masks are cropped, and
    come with their corners.
    """
    above = values > level
    contours, family = cv2.findContours(
        masks.as_bytes(above), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE
    )
    total, chosen = 0.0, []
    for index, contour in enumerate(contours):
        if len(contour) < _SHORTEST_OUTLINE or family[0, index, 3] >= 0:
            continue
        x, y, width, height = cv2.boundingRect(contour)
        place = masks.window((x, y, x + width, y + height))
        canvas = masks.as_bytes(above[place]).copy()
        cv2.floodFill(canvas, None, (contour[0, 0] - (x, y)).tolist(), 2, flags=8)
        mask = canvas == 2
        area = masks.area(mask)
        if area < least_area:
            continue
        strength = float(masks.mean_in(values[place], mask)[0])
        along = edges[contour[:, 0, 1], contour[:, 0, 0]]
        expected = max(
            _EDGE_BY_LEVEL * level,
            _EDGE_BY_MEAN * along.sum() / len(along),
            _EDGE_BY_STRENGTH * min(strength, _HIGHEST_LEVEL),
        )
        crispness = float(np.minimum(along / expected, 1).sum() / len(along))
        worth = area * crispness**_CRISPNESS_POWER * _regularity(contour)
        best = [((0, 0), Blob(mask, level, strength, crispness))]
        if worth < _CLEAN_CUT * area and level < _HIGHEST_LEVEL:
            inner = _best_cut(values[place] * mask, edges[place], level * _LEVEL_RATIO, least_area)
            if inner[0] > worth:
                worth, best = inner
        total += worth
        chosen += [((x + left, y + top), blob) for (left, top), blob in best]
    return total, chosen


def _regularity(contour: masks.Contour) -> float:
    hull = cv2.convexHull(contour)
    solid = (cv2.contourArea(contour) + 1) / (cv2.contourArea(hull) + 1)
    return solid * min(
        1.0, _SMOOTH_OUTLINE * cv2.arcLength(hull, True) / cv2.arcLength(contour, True)
    )
