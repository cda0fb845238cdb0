"""Part things that touch, without taking a many-coloured thing apart.

Two things meet at a notch in their joint outline, and each is compact. Stripes, panels and labels
leave no notch, and legs and handles are not compact. Blocks that stand flush leave none either, but
make a row of squares.
"""

from dataclasses import replace
from itertools import combinations
from math import dist, sqrt

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import CROSS, SQUARE, Map, Picture
from colour_learner.vision.detection.contrast.blobs import Blob
from colour_learner.vision.samples import Mask

_VIVID = 0.55
_MOST_PARTS = 12
_BLOCK, _ROW, _COMPACT = 1.35, 1.7, 2.1
"""Length to width: at most of a block, at least of a row of them, and at most of any one thing."""
_SQUARE = 0.85
_LARGEST_PART, _LARGEST_VIVID_PART = 0.88, 0.95
"""The share of a blob beyond which the rest is a shadow or a detail, and no thing of its own."""


def part_touching(picture: Picture, blob: Blob) -> list[Blob]:
    notched = bool(notches(blob.mask))
    if blob.area < 6 * picture.least_area or not (notched or _elongation(blob.mask) > _ROW):
        return [blob]
    place = masks.window(blob.box, 3)
    hues = picture.hues[place]
    # The weak channels of a vivid colour are mostly noise, so seams are sought in the strongest.
    strongest = np.log(picture.small[place].max(axis=2) + np.float32(12))
    edges = cv2.morphologyEx(strongest, cv2.MORPH_GRADIENT, SQUARE)

    def vividness(part: Mask) -> float:
        return float(np.hypot(*masks.mean_in(hues, part)))

    # The points of a star have notches and seams too, but a pile is more solid.
    piled = masks.solidity(blob.whole) > 0.8
    parts = []
    for part in _rejoined(_by_hue(picture, blob.mask[place], place), hues):
        seamed = piled and vividness(part) > _VIVID
        parts += _at_seams(part, edges, picture.least_area) if seamed else [part]
    shares = np.array([masks.area(part) for part in parts]) / blob.area
    vivid = np.array([vividness(part) for part in parts])
    all_vivid = bool((vivid > _VIVID).all())
    if len(parts) < 2 or shares.max() > (_LARGEST_VIVID_PART if all_vivid else _LARGEST_PART):
        return [blob]
    if not notched and not (all_vivid and all(_is_block(part) for part in parts)):
        return [blob]
    compact = shares[np.array([_is_compact(part, 0.86) for part in parts]) & (vivid > 0.45)].sum()
    if compact < (0.2 if shares[vivid > _VIVID].sum() > 0.85 else 0.55):
        return [blob]

    blobs = []
    for part, tint in zip(parts, vivid, strict=True):
        if tint < _VIVID and not _is_compact(part, 0.9):
            continue  # A shadow or a reflection.
        mask = np.zeros(picture.shape, bool)
        mask[place] = part
        blobs.append(replace(blob, mask=mask))
    return blobs


def _elongation(mask: Mask) -> float:
    sides = cv2.minAreaRect(masks.outer_contour(mask))[1]
    return max(sides) / max(1, min(sides))


def _is_compact(mask: Mask, least_solidity: float) -> bool:
    return _elongation(mask) < _COMPACT and masks.solidity(mask) > least_solidity


def _is_block(mask: Mask) -> bool:
    hull = cv2.convexHull(masks.outer_contour(mask))
    return _elongation(mask) < _BLOCK and masks.squareness(hull) > _SQUARE


def notches(mask: Mask) -> list[tuple[float, list[int]]]:
    """The depth and place of the deepest dents in an outline."""
    contour = masks.outer_contour(mask)
    corners = np.sort(cv2.convexHull(contour, returnPoints=False), axis=0)
    dents = cv2.convexityDefects(contour, corners) if len(corners) > 2 else None
    if dents is None:
        return []
    least = max(1.5, 0.06 * sqrt(masks.area(mask)))
    found = [(depth / 256, contour[at, 0].tolist()) for _, _, at, depth in dents.reshape(-1, 4)]
    return sorted((dent for dent in found if dent[0] > least), reverse=True)[:4]


def _by_hue(picture: Picture, mask: Mask, place: masks.Window) -> list[Mask]:
    even = cv2.erode(masks.as_bytes(mask & picture.even_hue[place]), CROSS).view(bool)
    cores = masks.pieces(even, max(4, 0.006 * masks.area(mask)))[:_MOST_PARTS]
    if len(cores) < 2:
        return [mask]
    markers = (~masks.grown(mask)).astype(np.int32)
    for label, core in enumerate(cores, 2):
        markers[core] = label
    cv2.watershed(np.ascontiguousarray(picture.packed[place]), markers)
    labels = np.where(mask & (markers > 1), markers, 0).astype(np.uint8)
    # The watershed leaves its dividing lines to no one.
    labels = np.where(labels > 0, labels, cv2.dilate(labels, CROSS)) * mask
    parts = [masks.filled(labels == label) for label in range(2, len(cores) + 2)]
    return [part for part in parts if masks.area(part) > picture.least_area]


def _rejoined(parts: list[Mask], hues: NDArray[np.float32]) -> list[Mask]:
    """Faces of one solid differ a little in hue where the light does, and together are convex."""
    for one, other in combinations(parts, 2):
        alike = np.hypot(*(masks.mean_in(hues, one) - masks.mean_in(hues, other))) < 0.35
        if alike and masks.solidity(one | other) > 0.94:
            rest = [part for part in parts if part is not one and part is not other]
            return _rejoined([one | other, *rest], hues)
    return parts


def _at_seams(mask: Mask, edges: Map, least_area: int, cuts_left: int = 3) -> list[Mask]:
    """Things of one colour, cut from notch to notch where the picture shows a seam."""
    area = masks.area(mask)
    if not cuts_left or area < 6 * least_area:
        return [mask]
    best: tuple[float, list[Mask]] = (0, [])
    for (depth, start), (other_depth, end) in combinations(notches(mask), 2):
        pinch = (depth + other_depth) / (dist(start, end) + 1)
        seam = cv2.line(np.zeros(mask.shape, np.uint8), start, end, 1, 1, cv2.LINE_4).view(bool)
        if pinch < 0.24 or np.percentile(edges[seam], 30) < 0.09:
            continue
        halves = masks.pieces(mask & ~seam, 0.15 * area)[:2]
        compact = sum(_is_compact(half, 0.85) for half in halves)
        if len(halves) == 2 and compact and compact + pinch > best[0]:
            best = (compact + pinch, halves)
    parts = [part for half in best[1] for part in _at_seams(half, edges, least_area, cuts_left - 1)]
    return parts if parts and all(_is_compact(part, 0.76) for part in parts) else [mask]
