"""Redraw a blob's outline at the image's own resolution."""

import cv2
import numpy as np

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import (
    Map,
    Picture,
    Planes,
    darkness,
    pack,
    salience,
    shrink,
    unpack,
)
from colour_learner.vision.detection.contrast.blobs import Blob
from colour_learner.vision.samples import Mask, Region

_LARGEST_SIDE = 256
"""Larger objects are outlined at this size, and their masks enlarged."""
_LEAST_KEPT = 0.45
"""A finer outline with less than this share of the coarse one has failed."""
_DARKEST, _HIGHEST_PEAK = 0.6, 1.6
"""Caps on darkness, and on contrast relative to the blob's, so that a spot cannot move an edge."""
_HALF_HEIGHT = 0.45
_RIM_LEVEL, _INNER_LEVEL = 0.8, 0.6
"""The lowest thresholds near the outline and well inside it, relative to the blob's own."""
_MOST_DEEPENING = 0.7
_SPECK, _PINHOLE = 0.15, 0.008
"""Shares of the object below which a piece is dropped, and a hole is filled."""
_EMPTY_MIDDLE, _THIN_LINE = 0.55, 0.22
"""The share of holes, and the relative thickness, from which a shape is a line drawing."""
_BRIGHTER_WEIGHT, _DARKER_SHARE = 0.15, 0.3
"""A hole that is brighter than the background is a highlight. A darker one may be shade."""
_SEE_THROUGH = 0.35
"""The share of the object's contrast below which a hole shows the background."""
_MOST_GAPS = 4
"""More gaps than this are hatching."""


def enlarge(picture: Picture, box: Box) -> Box:
    """A box of the small picture, in the image's pixels."""
    down, across = (picture.image.shape[k] / picture.shape[k] for k in (0, 1))
    x0, y0, x1, y1 = box
    return round(x0 * across), round(y0 * down), round(x1 * across), round(y1 * down)


def trace(picture: Picture, blob: Blob, behind: Planes, taken: Mask) -> Region:
    """Outline a blob. `behind` is the bare background, and `taken` is where any object is."""
    rows, columns = place = masks.window(blob.box, 2)
    whole = blob.whole[place]
    x0, y0, _, _ = box = enlarge(
        picture,
        (columns.start, rows.start, columns.start + whole.shape[1], rows.start + whole.shape[0]),
    )
    crop = picture.image[masks.window(box)]
    halvings = max(0, (max(crop.shape) - 1) // _LARGEST_SIDE).bit_length()
    shape = (max(1, crop.shape[0] >> halvings), max(1, crop.shape[1] >> halvings))
    mask = masks.resized(blob.mask[place], shape)
    if not blob.exact:
        ground = behind[place] if blob.mat is None else blob.mat[None, None]
        background = cv2.resize(ground, shape[::-1])
        difference = unpack(pack(shrink(crop, shape))) - background
        found = _at_half_height(blob, difference, background, whole, taken[place])
        if masks.area(found) > _LEAST_KEPT * masks.area(mask):
            mask = found
    mask = masks.resized(mask, crop.shape)
    if not mask.any():
        mask[:] = True
    left, top, right, bottom = inner = masks.bounds(mask)
    return Region((x0 + left, y0 + top, x0 + right, y0 + bottom), mask[masks.window(inner)].copy())


def _at_half_height(
    blob: Blob, difference: Planes, background: Planes, whole: Mask, taken: Mask
) -> Mask:
    """Threshold where the contrast has fallen to about half, which is where a blurred edge lies."""
    values = salience(_without_deepening(difference, background))
    if blob.dark:
        values = np.maximum(values, np.minimum(darkness(difference), _DARKEST))
    values = cv2.GaussianBlur(values, (3, 3), 0.6)
    reach = 2 * round(values.shape[1] / whole.shape[1]) + 1
    height = np.minimum(
        cv2.dilate(values, np.ones((reach, reach), np.uint8)), _HIGHEST_PEAK * blob.strength
    )
    allowed = masks.resized(masks.grown(whole) & (whole | ~taken), values.shape)
    deep = masks.resized(masks.shrunk(whole, 2), values.shape)
    found = allowed & (values > np.maximum(_HALF_HEIGHT * height, _RIM_LEVEL * blob.level))
    found |= deep & (values > _INNER_LEVEL * blob.level)
    return _tidy(found, values, difference[..., 0])


def _without_deepening(difference: Planes, background: Planes) -> Planes:
    """Remove the tint of shadows. A coloured table lights them, so they are more vivid than it."""
    light, a, b = cv2.split(difference)
    _, table_a, table_b = cv2.split(background)
    deepening = (a * table_a + b * table_b) / (table_a * table_a + table_b * table_b + 0.01)
    deepening = np.clip(deepening, 0, _MOST_DEEPENING * np.clip(-light, 0, _MOST_DEEPENING))
    return cv2.merge([light, a - deepening * table_a, b - deepening * table_b])


def _tidy(found: Mask, values: Map, light: Map) -> Mask:
    """Drop specks, and fill every hole but those through which the background shows."""
    if not found.any():
        return found
    contours = masks.outer_contours(found)
    areas = [cv2.contourArea(contour) for contour in contours]
    kept = [c for c, area in zip(contours, areas, strict=True) if area >= _SPECK * max(areas)]
    whole = cv2.drawContours(np.zeros(found.shape, np.uint8), kept, -1, 1, cv2.FILLED).view(bool)
    area, holes = masks.area(whole), whole & ~found
    if masks.area(holes) < _PINHOLE * area:
        return whole
    # A thin line round an empty middle is a drawing of a shape, not a ring.
    if masks.area(holes) > _EMPTY_MIDDLE * area or masks.thickness(
        found
    ) < _THIN_LINE * masks.thickness(whole):
        return whole
    unlike = values + _BRIGHTER_WEIGHT * np.maximum(light, -_DARKER_SHARE * light)
    clear = _SEE_THROUGH * masks.mean_in(unlike, found)[0]
    holes_apart = masks.pieces(holes, _PINHOLE * area)
    gaps = [hole for hole in holes_apart if masks.mean_in(unlike, hole)[0] < clear]
    return whole if len(gaps) > _MOST_GAPS else whole & ~masks.union(gaps, whole.shape)
