"""SIFT descriptors on a dense grid at several scales, as in PHOW.

They follow the "fast" dense SIFT of VLFeat (Vedaldi and Fulkerson, 2008): each of the 4 by 4 cells
is weighted as a whole, so neighbouring descriptors share their cells and each is pooled only once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.magnitude import magnitude

Floats = NDArray[np.float32]

SIZES = (4, 6, 8, 10)
"""The side of a cell in pixels, at each scale."""
STEP = 2
"""Pixels between descriptors."""
MAGNIFICATION = 6
"""A cell's side over the standard deviation of the blur at its scale."""
WINDOW = 1.5
"""The standard deviation of the Gaussian window, in cells."""
CLAMP = 0.2
"""Lowe's cap on a component, which keeps one strong edge from dominating a descriptor."""
LENGTH = 128


@dataclass(frozen=True)
class Descriptors:
    """Every scale shares one grid of centres."""

    x: NDArray[np.intp]
    y: NDArray[np.intp]
    vectors: Floats
    """By scale, component, row and column. Each has unit length, unless its pixels are flat."""
    contrast: Floats
    """The root mean square of the cells' gradients, by scale, row and column."""


def dense_sift(grey: Floats, sizes: Sequence[int] = SIZES, step: int = STEP) -> Descriptors:
    """Compute the descriptors of a grey image, which must be wider than three cells.

    The sizes must be even, and multiples of the step.
    """
    reach = 3 * max(sizes) // 2
    y, x = (np.arange(reach, side - reach, step) for side in grey.shape)
    vectors = np.empty((len(sizes), LENGTH, len(y), len(x)), np.float32)
    contrast = np.empty((len(sizes), len(y), len(x)), np.float32)
    for scale, size in enumerate(sizes):
        smooth = cv2.GaussianBlur(grey, (0, 0), size / MAGNIFICATION)
        # The first cell's centre is `inset` from the edge, and it pools `size - 1` beyond that.
        inset = reach - 3 * size // 2
        cells = _pool(_orientation_planes(smooth, size - 1 - inset), size, step)
        contrast[scale] = _assemble(cells, size, size // step, vectors[scale])
    return Descriptors(x, y, vectors, contrast)


def _orientation_planes(grey: Floats, margin: int) -> Floats:
    """Share each pixel's gradient between the two nearest of eight directions.

    By row, direction and column. They reach `margin` beyond the image, which may be negative.
    """
    dx, dy = (
        _with_margin(
            cv2.Sobel(grey, -1, *order, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE), margin
        )
        for order in ((1, 0), (0, 1))
    )
    strength, angle = magnitude(dx, dy), cv2.phase(dx, dy)
    angle *= np.float32(4 / np.pi)
    lower = np.floor(angle)
    upper_share = strength * (angle - lower)
    height, width = dx.shape
    direction = lower.astype(np.int32)
    first = np.arange(0, 8 * dx.size, 8 * width)[:, None] + np.arange(width)
    planes = np.zeros(8 * dx.size, np.float32)
    planes[first + (direction & 7) * width] = strength - upper_share
    planes[first + ((direction + 1) & 7) * width] = upper_share
    return planes.reshape(height, 8, width)


def _with_margin(plane: Floats, margin: int) -> Floats:
    if margin < 0:
        return plane[-margin:margin, -margin:margin]
    return cv2.copyMakeBorder(plane, *[margin] * 4, cv2.BORDER_REPLICATE)


def _pool(planes: Floats, size: int, step: int) -> Floats:
    """Apply a triangular filter every `step` pixels, wherever it fits.

    That is exactly a narrow triangle, then thinning, then a wide triangle on the few pixels left.
    """
    cells = _triangle(_triangle(planes, step)[::step, :, ::step], size // step)
    return np.ascontiguousarray(cells.transpose(1, 0, 2))


def _triangle(planes: Floats, size: int) -> Floats:
    taps = _triangle_taps(size)
    height, _, width = planes.shape
    # One call filters the planes side by side; the columns where they mix are cut off.
    stacked = np.ascontiguousarray(planes).reshape(height, -1)
    filtered = cv2.sepFilter2D(stacked, -1, taps, taps).reshape(planes.shape)
    return filtered[size - 1 : height - size + 1, :, size - 1 : width - size + 1]


@cache
def _triangle_taps(size: int) -> Floats:
    return (size - np.abs(np.arange(1 - size, size, dtype=np.float32))) / size**2


@cache
def _window(size: int) -> tuple[float, ...]:
    """Average the Gaussian window over each cell along one axis, relative to an inner cell."""
    offsets = np.arange(1 - size, size) / size + np.array([[1.5], [0.5]])
    outer, inner = np.exp(-0.5 * (offsets / WINDOW) ** 2).mean(axis=1).tolist()
    return outer / inner, 1, 1, outer / inner


def _assemble(cells: Floats, size: int, stride: int, out: Floats) -> Floats:
    """Write normalised, clamped and renormalised descriptors, and return their contrast."""
    _, rows, columns = out.shape
    window = _window(size)
    # The first length comes from the cells' energies, at a 16th of the cost of the descriptors'.
    taps = np.zeros(3 * stride + 1, np.float32)
    taps[::stride] = np.square(window)
    energy = cv2.sepFilter2D(np.einsum("oyx,oyx->yx", cells, cells), -1, taps, taps, anchor=(0, 0))
    length = np.sqrt(energy[:rows, :columns])

    # A cell is an inner, an edge or a corner one, so three weighted copies serve all sixteen.
    weighted = (cells, cells * window[0], cells * window[0] ** 2)
    for index, cell in enumerate(out.reshape(16, 8, rows, columns)):
        row, column = divmod(index, 4)
        top, left = row * stride, column * stride
        source = weighted[(row in (0, 3)) + (column in (0, 3))]
        cell[:] = source[:, top : top + rows, left : left + columns]

    # Clamping to a share of the first length spares dividing by it.
    flat = out.reshape(LENGTH, -1)
    np.minimum(flat, CLAMP * length.ravel(), out=flat)
    flat *= 1 / (np.sqrt(np.einsum("dn,dn->n", flat, flat)) + np.float32(1e-9))
    return length / taps.sum()
