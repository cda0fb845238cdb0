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

_TINTED, _VIVID = 0.45, 0.55
"""Lengths of a part's mean hue vector: for it to count at all, and to be surely no shadow."""
_SAME_HUE = 0.35
_LEAST_SIZE = 6
"""Times the smallest object's area. Less is not parted."""
_MOST_PARTS, _MOST_CUTS, _MOST_NOTCHES = 12, 3, 4
_SMALLEST_CORE, _SMALLEST_HALF = 0.006, 0.15
"""The least share of a blob for a patch of one hue, and for a side of a seam."""
_PILE, _CUT_PART, _HALF, _PART, _DULL_PART, _ONE_SOLID = 0.8, 0.76, 0.85, 0.86, 0.9, 0.94
"""The least solidity of each. The less other evidence there is, the more compact it must be."""
_COMPACT_SHARE, _COMPACT_SHARE_IF_VIVID, _MOSTLY_VIVID = 0.55, 0.2, 0.85
"""The share of a blob that compact parts must make up, which is less if it is mostly vivid."""
_NOTCH_PIXELS, _NOTCH_SHARE = 1.5, 0.06
"""A notch's least depth, also as a share of the blob's width."""
_LEAST_PINCH = 0.24
"""The depth of two notches together, over the distance between them."""
_SEAM_EDGE, _SEAM_PERCENTILE = 0.09, 30
"""Most of a seam must lie on an edge this strong."""
_BLOCK, _ROW, _COMPACT = 1.35, 1.7, 2.1
"""Length to width: at most of a block, at least of a row of them, and at most of any one thing."""
_SQUARE = 0.85
_LARGEST_PART, _LARGEST_VIVID_PART = 0.88, 0.95
"""The share of a blob beyond which the rest is a shadow or a detail, and no thing of its own."""


def part_touching(picture: Picture, blob: Blob) -> list[Blob]:
    """Return the things in a blob, or the blob itself if it is one thing."""
    notched = bool(notches(blob.mask))
    if blob.area < _LEAST_SIZE * picture.least_area or not (
        notched or masks.elongation(blob.mask) > _ROW
    ):
        return [blob]
    place = masks.window(blob.box, 3)
    hues = picture.hues[place]
    # The weak channels of a vivid colour are mostly noise, so seams are sought in the strongest.
    strongest = np.log(picture.small[place].max(axis=2) + np.float32(12))
    edges = cv2.morphologyEx(strongest, cv2.MORPH_GRADIENT, SQUARE)

    def vividness(part: Mask) -> float:
        return float(np.hypot(*masks.mean_in(hues, part)))

    # The points of a star have notches and seams too, but a pile is more solid.
    piled = masks.solidity(blob.whole) > _PILE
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
    compact = np.array([_is_compact(part, _PART) for part in parts]) & (vivid > _TINTED)
    mostly_vivid = shares[vivid > _VIVID].sum() > _MOSTLY_VIVID
    if shares[compact].sum() < (_COMPACT_SHARE_IF_VIVID if mostly_vivid else _COMPACT_SHARE):
        return [blob]

    blobs = []
    for part, tint in zip(parts, vivid, strict=True):
        if tint < _VIVID and not _is_compact(part, _DULL_PART):
            continue  # A shadow or a reflection.
        mask = np.zeros(picture.shape, bool)
        mask[place] = part
        blobs.append(replace(blob, mask=mask))
    return blobs


def _is_compact(mask: Mask, least_solidity: float) -> bool:
    return masks.elongation(mask) < _COMPACT and masks.solidity(mask) > least_solidity


def _is_block(mask: Mask) -> bool:
    hull = cv2.convexHull(masks.outer_contour(mask))
    return masks.elongation(mask) < _BLOCK and masks.squareness(hull) > _SQUARE


def notches(mask: Mask) -> list[tuple[float, list[int]]]:
    """The depth and place of the deepest dents in an outline."""
    contour = masks.outer_contour(mask)
    corners = np.sort(cv2.convexHull(contour, returnPoints=False), axis=0)
    dents = cv2.convexityDefects(contour, corners) if len(corners) > 2 else None
    if dents is None:
        return []
    least = max(_NOTCH_PIXELS, _NOTCH_SHARE * sqrt(masks.area(mask)))
    found = [(depth / 256, contour[at, 0].tolist()) for _, _, at, depth in dents.reshape(-1, 4)]
    return sorted((dent for dent in found if dent[0] > least), reverse=True)[:_MOST_NOTCHES]


def _by_hue(picture: Picture, mask: Mask, place: masks.Window) -> list[Mask]:
    """Part a mask by watershed, from its patches of even hue."""
    even = cv2.erode(masks.as_bytes(mask & picture.even_hue[place]), CROSS).view(bool)
    cores = masks.pieces(even, max(4, _SMALLEST_CORE * masks.area(mask)))[:_MOST_PARTS]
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
    """Join the faces of one solid, which differ a little in hue and together are convex."""
    for one, other in combinations(parts, 2):
        alike = np.hypot(*(masks.mean_in(hues, one) - masks.mean_in(hues, other))) < _SAME_HUE
        if alike and masks.solidity(one | other) > _ONE_SOLID:
            rest = [part for part in parts if part is not one and part is not other]
            return _rejoined([one | other, *rest], hues)
    return parts


def _at_seams(mask: Mask, edges: Map, least_area: int, cuts_left: int = _MOST_CUTS) -> list[Mask]:
    """Part things of one colour, from notch to notch, where the picture shows a seam."""
    area = masks.area(mask)
    if not cuts_left or area < _LEAST_SIZE * least_area:
        return [mask]
    best: tuple[float, list[Mask]] = (0, [])
    for (depth, start), (other_depth, end) in combinations(notches(mask), 2):
        pinch = (depth + other_depth) / (dist(start, end) + 1)
        seam = cv2.line(np.zeros(mask.shape, np.uint8), start, end, 1, 1, cv2.LINE_4).view(bool)
        if pinch < _LEAST_PINCH or np.percentile(edges[seam], _SEAM_PERCENTILE) < _SEAM_EDGE:
            continue
        halves = masks.pieces(mask & ~seam, _SMALLEST_HALF * area)[:2]
        compact = sum(_is_compact(half, _HALF) for half in halves)
        if len(halves) == 2 and compact and compact + pinch > best[0]:
            best = (compact + pinch, halves)
    parts = [part for half in best[1] for part in _at_seams(half, edges, least_area, cuts_left - 1)]
    return parts if parts and all(_is_compact(part, _CUT_PART) for part in parts) else [mask]
