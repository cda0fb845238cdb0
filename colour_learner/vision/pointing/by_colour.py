"""Outline a thing from a box or a point with no model, by GrabCut and watershed."""

from collections.abc import Sequence

import cv2
import numpy as np

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import (
    BRIGHTNESS_WEIGHT,
    Picture,
    distance,
    pack,
    shrink,
    unpack,
)
from colour_learner.vision.detection.detector import Detection
from colour_learner.vision.samples import Image, Mask

_WORK_SIDE = 120
"""Pixels along the longer side of the crop in which a box is outlined."""
_CONTEXT = 0.2
"""Of the box's longer side: the band round it that shows the background."""
_LEAST_FILL = 0.3
"""The share of a box that an outline must fill. Less, and the colours did not tell them apart."""
_FLOOD_TOLERANCES = (0.06, 0.1, 0.15, 0.22, 0.32, 0.45)
"""Differences in colour up to which a click spreads, each of which gives one box to try."""
_BOX_REACHES = (0.05, 0.09, 0.15)
"""Of the picture's longer side: half the sides of boxes tried round a click."""
_LEAST_MERIT = 0.07
"""An outline on fainter edges than this is a patch of the table."""
_RUNS_OUT = 0.3
"""The share of an outline along the picture's border from which it is the background."""
_SEED_REACH = 0.6
"""How far towards each end of a detection's main axis the seeds for parting it begin."""
_FEWEST_PIXELS = 20
"""GrabCut needs so many on each side to fit its colour models."""
_MOSTLY_INSIDE = 0.6
"""The share of a known object in a box from which the box may mean it."""


def outline_box(image: Image, box: Box, others: Sequence[Detection] = ()) -> Detection:
    """What fills a box, leaving out `others` that only reach into it. At worst, the whole box."""
    x0, y0, x1, y1 = box
    return _grab_cut(image, box, others) or Detection(box, np.ones((y1 - y0, x1 - x0), bool))


def outlines_at(image: Image, x: int, y: int) -> list[Detection]:
    """The things that a point may mean, those with the clearest outline first."""
    picture = Picture(image)
    if picture.is_tiny:
        return []
    column, row = masks.rescaled((x, y, x + 1, y + 1), image.shape, picture.shape)[:2]
    smooth = cv2.GaussianBlur(picture.planes, (3, 3), 0)
    apart, seed = distance(smooth - smooth[row, column]), np.zeros(picture.shape, bool)
    seed[row, column] = True
    floods = (
        masks.filled(masks.touching(apart < tolerance, seed)) for tolerance in _FLOOD_TOLERANCES
    )
    boxes = {
        masks.rescaled(masks.bounds(masks.grown(flood)), picture.shape, image.shape)
        for flood in floods
        if masks.area(flood) > picture.least_area and masks.border_share(flood) < _RUNS_OUT
    }
    for share in _BOX_REACHES:
        boxes.add(masks.clipped((x, y, x, y), image.shape, round(share * max(image.shape[:2]))))
    found = [
        cut for box in sorted(boxes) if (cut := _grab_cut(image, box, ())) and cut.contains(x, y)
    ]
    merits = [_merit(picture, masks.painted(cut, image.shape, picture.shape)) for cut in found]
    ranked = sorted(zip(merits, found, strict=True), key=lambda entry: -entry[0])
    return [cut for merit, cut in ranked if merit > _LEAST_MERIT]


def part_of(image: Image, whole: Detection) -> Detection | None:
    """Cut a detection in two along its strongest edge, and give the larger part."""
    crop = np.ascontiguousarray(image[masks.window(whole.box)])
    inner = masks.shrunk(whole.mask, max(1, min(whole.mask.shape) // 12))
    rows, columns = np.nonzero(inner)
    if len(rows) < 2:
        return None
    places = np.column_stack([columns, rows]) / np.float32(max(inner.shape))
    colours = unpack(pack(cv2.blur(crop, (5, 5))))[inner] * np.array([BRIGHTNESS_WEIGHT, 1, 1])
    points = np.hstack([places, colours]).astype(np.float32)
    points -= points.mean(axis=0)
    along = points @ np.linalg.eigh(points.T @ points)[1][:, -1]
    markers = np.pad((~whole.mask).astype(np.int32), 1, constant_values=1)
    low, high = _SEED_REACH * np.percentile(along, (10, 90))
    markers[1:-1, 1:-1][inner] = np.select([along < low, along > high], [2, 3])
    markers[markers == 1] = 0
    bordered = cv2.copyMakeBorder(crop * whole.mask[..., None], 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    labels = cv2.watershed(bordered, markers)[1:-1, 1:-1]
    pieces = masks.pieces((labels == 2) & whole.mask) + masks.pieces((labels == 3) & whole.mask)
    largest = max(pieces, key=masks.area, default=None)
    if largest is None:
        return None
    return Detection.from_mask(masks.filled(largest) & whole.mask, corner=whole.box[:2])


def _merit(picture: Picture, mask: Mask) -> float:
    """How well a compact outline lies on the picture's edges."""
    if masks.area(mask) < picture.least_area:
        return 0.0
    along = picture.edges[mask & ~masks.shrunk(mask)]
    inside = picture.edges[masks.shrunk(mask, 2)]
    grain = float(np.median(inside)) if len(inside) else 0.0
    return (float(np.percentile(along, 25)) - 0.5 * grain) * masks.solidity(mask) ** 3


def _grab_cut(image: Image, box: Box, others: Sequence[Detection]) -> Detection | None:
    x0, y0, x1, y1 = box
    rows, columns = around = masks.window(box, max(2, round(_CONTEXT * max(x1 - x0, y1 - y0))))
    crop = image[around]
    scale = min(1, _WORK_SIDE / max(crop.shape))
    shape = (max(1, round(crop.shape[0] * scale)), max(1, round(crop.shape[1] * scale)))
    within = np.zeros(shape, bool)
    in_crop = masks.shifted(box, -columns.start, -rows.start)
    within[masks.window(masks.rescaled(in_crop, crop.shape, shape))] = True
    if min(masks.area(within), masks.area(~within)) < _FEWEST_PIXELS:
        return None
    depth = masks.depth_inside(within)
    labels = np.where(within, cv2.GC_PR_FGD, cv2.GC_BGD).astype(np.uint8)
    for other in others:
        theirs = masks.resized(masks.painted(other, image.shape)[around], shape)
        if masks.share_in(theirs, within) < _MOSTLY_INSIDE and masks.share_in(within, theirs) < 0.5:
            labels[theirs] = cv2.GC_BGD
    if masks.area(labels == cv2.GC_PR_FGD) < _FEWEST_PIXELS:
        return None
    cv2.setRNGSeed(0)  # GrabCut starts from k-means.
    cv2.grabCut(shrink(crop, shape), labels, None, None, None, 3, cv2.GC_INIT_WITH_MASK)
    pieces = masks.pieces(labels == cv2.GC_PR_FGD)
    if not pieces:
        return None
    mask = masks.filled(max(pieces, key=lambda piece: depth[piece].sum()))
    if masks.share_in(within, mask) < _LEAST_FILL:
        return None
    enlarged = masks.resized(mask, crop.shape)
    return Detection.from_mask(enlarged, corner=(columns.start, rows.start))
