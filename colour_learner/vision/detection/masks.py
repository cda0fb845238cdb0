"""Geometry on boolean masks."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Box
from colour_learner.vision.samples import Mask, Region

Contour = NDArray[np.int32]
Window = tuple[slice, slice]


def as_bytes(mask: Mask) -> NDArray[np.uint8]:
    return mask.view(np.uint8)


def area(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def bounds(mask: Mask) -> Box:
    x, y, width, height = cv2.boundingRect(as_bytes(mask))
    return x, y, x + width, y + height


def window(box: Box, margin: int = 0) -> Window:
    """The row and column slices of a box."""
    x0, y0, x1, y1 = box
    return slice(max(0, y0 - margin), y1 + margin), slice(max(0, x0 - margin), x1 + margin)


def region(mask: Mask) -> Region:
    """A mask of the whole frame, cropped to its bounds."""
    box = bounds(mask)
    return Region(box, mask[window(box)].copy())


def shifted(box: Sequence[int], across: int, down: int) -> Box:
    return box[0] + across, box[1] + down, box[2] + across, box[3] + down


def grown(mask: Mask, by: int = 1) -> Mask:
    """Dilate by so many pixels."""
    return cv2.dilate(as_bytes(mask), np.ones((2 * by + 1,) * 2, np.uint8)).view(bool)


def shrunk(mask: Mask, by: int = 1) -> Mask:
    """Erode by so many pixels."""
    return cv2.erode(as_bytes(mask), np.ones((2 * by + 1,) * 2, np.uint8)).view(bool)


def resized(mask: Mask, shape: tuple[int, ...]) -> Mask:
    return cv2.resize(as_bytes(mask) * np.uint8(255), (shape[1], shape[0])) > 127


def fitted(mask: Mask | None, shape: tuple[int, ...]) -> Mask:
    """Like `resized`, but no mask at all is an empty one."""
    return np.zeros(shape, bool) if mask is None else resized(mask, shape)


def outer_contours(mask: Mask) -> list[Contour]:
    return list(cv2.findContours(as_bytes(mask), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])


def outer_contour(mask: Mask) -> Contour:
    return max(outer_contours(mask), key=len)


def filled(mask: Mask) -> Mask:
    canvas = np.zeros(mask.shape, np.uint8)
    return cv2.drawContours(canvas, outer_contours(mask), -1, 1, cv2.FILLED).view(bool)


def pieces(mask: Mask, least_area: float = 1) -> list[Mask]:
    """The connected parts, the largest first."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(as_bytes(mask), connectivity=4)
    areas = stats[1:, cv2.CC_STAT_AREA]
    return [labels == k + 1 for k in np.argsort(-areas, kind="stable") if areas[k] >= least_area]


def touching(mask: Mask, seeds: Mask) -> Mask:
    """The connected parts of a mask that hold a seed."""
    if not (mask & seeds).any():
        return np.zeros_like(mask)
    count, labels = cv2.connectedComponents(as_bytes(mask))
    seeded = np.zeros(count, bool)
    seeded[labels[seeds]] = True
    return seeded.take(labels) & mask


def union(masks: list[Mask], shape: tuple[int, ...]) -> Mask:
    whole = np.zeros(shape, bool)
    for mask in masks:
        whole |= mask
    return whole


def solidity(mask: Mask) -> float:
    """The share of its convex hull that a mask fills."""
    hull = cv2.convexHull(np.vstack(outer_contours(mask)))
    # The hull joins pixel centres, so it misses a strip all round.
    return min(1.0, area(mask) / (cv2.contourArea(hull) + 0.35 * cv2.arcLength(hull, True) + 1))


def elongation(mask: Mask) -> float:
    """The length of the smallest rectangle round a mask, over its width."""
    sides = cv2.minAreaRect(outer_contour(mask))[1]
    return max(sides) / max(1, min(sides))


def ring(mask: Mask, inner: int, outer: int) -> Mask:
    """The band round a mask between two distances from it."""
    return grown(mask, outer) & ~grown(mask, inner)


def squareness(hull: Contour) -> float:
    """The share of a convex outline that its four longest sides make up."""
    corners = cv2.approxPolyDP(hull, 0.012 * cv2.arcLength(hull, True), True)[:, 0]
    sides = np.sort(np.hypot(*(corners - np.roll(corners, 1, axis=0)).T))
    return float(sides[-4:].sum() / sides.sum())


def thickness(mask: Mask) -> float:
    """The radius of the largest disc that fits."""
    inside = as_bytes(mask[window(bounds(mask))])
    padded = cv2.copyMakeBorder(inside, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=0)
    return float(cv2.distanceTransform(padded, cv2.DIST_L2, 3).max())


def mean_in(values: NDArray[np.float32], mask: Mask) -> NDArray[np.float32]:
    channels = values.shape[2] if values.ndim == 3 else 1
    return np.array(cv2.mean(values, as_bytes(mask))[:channels], np.float32)


def overlap(one: Box, other: Box) -> float:
    """The intersection over union (IoU) of two boxes."""
    width = max(0, min(one[2], other[2]) - max(one[0], other[0]))
    height = max(0, min(one[3], other[3]) - max(one[1], other[1]))
    total = sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in (one, other))
    return width * height / max(1, total - width * height)


def mask_overlap(one: Mask, other: Mask) -> float:
    """The IoU of two masks."""
    return area(one & other) / max(1, area(one | other))


def share_in(mask: Mask, other: Mask) -> float:
    """The share of `mask` that lies in `other`."""
    return area(mask & other) / max(1, area(mask))


def hull(mask: Mask) -> Mask:
    """The filled convex hull."""
    canvas = np.zeros(mask.shape, np.uint8)
    if contours := outer_contours(mask):
        cv2.fillConvexPoly(canvas, cv2.convexHull(np.vstack(contours)), 1)
    return canvas.view(bool)


def depth_inside(mask: Mask) -> NDArray[np.float32]:
    """Each pixel's distance from the nearest one outside the mask or the picture."""
    padded = cv2.copyMakeBorder(as_bytes(mask), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=0)
    return cv2.distanceTransform(padded, cv2.DIST_L2, 3)[1:-1, 1:-1]


def innermost(mask: Mask) -> tuple[int, int, float]:
    """x and y of the pixel that lies deepest in a mask, and how deep that is."""
    _, radius, _, (x, y) = cv2.minMaxLoc(np.ascontiguousarray(depth_inside(mask)))
    return x, y, radius


def border_share(mask: Mask, margin: int = 2) -> float:
    """The share of a mask's convex outline that runs along the picture's border."""
    x0, y0, x1, y1 = bounds(mask)
    height, width = mask.shape
    if min(x0, y0, width - x1, height - y1) >= margin:
        return 0.0
    sides = (mask[:margin].T, mask[-margin:].T, mask[:, :margin], mask[:, -margin:])
    contact = sum(int(side.any(axis=1).sum()) for side in sides)
    return contact / max(1.0, cv2.arcLength(cv2.convexHull(np.vstack(outer_contours(mask))), True))


def clipped(box: Sequence[int], shape: tuple[int, ...], margin: int = 0) -> Box:
    """A box with a margin added, cut to fit a picture. It may come out empty."""
    x0, y0, x1, y1 = box
    return (
        max(0, x0 - margin),
        max(0, y0 - margin),
        min(shape[1], x1 + margin),
        min(shape[0], y1 + margin),
    )


def rescaled(box: Box, shape: tuple[int, ...], new_shape: tuple[int, ...]) -> Box:
    """The same box in a picture of another resolution, at least one pixel each way."""
    down, across = (new_shape[k] / shape[k] for k in (0, 1))
    x0 = min(round(box[0] * across), new_shape[1] - 1)
    y0 = min(round(box[1] * down), new_shape[0] - 1)
    return x0, y0, max(x0 + 1, round(box[2] * across)), max(y0 + 1, round(box[3] * down))


def painted(region: Region, image_shape: tuple[int, ...], shape: tuple[int, ...] = ()) -> Mask:
    """A region as a mask of the whole picture, at the image's resolution or at `shape`."""
    mask = np.zeros(shape[:2] or image_shape[:2], bool)
    place = window(rescaled(region.box, image_shape, mask.shape))
    mask[place] = resized(region.mask, mask[place].shape)
    return mask
