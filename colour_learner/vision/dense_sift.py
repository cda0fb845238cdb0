"""SIFT descriptors on a dense grid at several scales, as in PHOW.

They follow the "fast" dense SIFT of VLFeat (Vedaldi and Fulkerson, 2008): each of the 4 by 4 cells
is weighted as a whole, so neighbouring descriptors share their cells and each is pooled only once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

SIZES = (4, 6, 8, 10)
"""The side of a cell in pixels, at each scale."""
STEP = 2
MAGNIFICATION = 6
"""A cell's side over the standard deviation of the blur at its scale."""
WINDOW = 1.5
"""The standard deviation of the Gaussian window, in cells."""
CLAMP = 0.2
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
    """The sizes are multiples of the step, and even. The image is wider than three cells."""
    reach = 3 * max(sizes) // 2
    y, x = (np.arange(reach, side - reach, step) for side in grey.shape)
    vectors = np.empty((len(sizes), LENGTH, len(y), len(x)), np.float32)
    contrast = np.empty((len(sizes), len(y), len(x)), np.float32)
    for scale, size in enumerate(sizes):
        planes = _orientation_planes(cv2.GaussianBlur(grey, (0, 0), size / MAGNIFICATION))
        rows, columns = (_pooling(side, size, step, reach) for side in grey.shape)
        pooled = (rows @ planes).reshape(-1, grey.shape[1]) @ columns.T
        cells = pooled.reshape(8, len(rows), len(columns))
        contrast[scale] = _assemble(cells, size, size // step, vectors[scale])
    return Descriptors(x, y, vectors, contrast)


def _orientation_planes(grey: Floats) -> Floats:
    """Each pixel's gradient, shared between the two nearest of eight directions."""
    dx, dy = (
        cv2.Sobel(grey, -1, *order, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE)
        for order in ((1, 0), (0, 1))
    )
    magnitude, angle = (plane.ravel() for plane in cv2.cartToPolar(dx, dy))
    angle *= np.float32(4 / np.pi)
    lower = np.floor(angle)
    upper_share = magnitude * (angle - lower)
    direction, pixels = lower.astype(np.intp), np.arange(grey.size)
    planes = np.zeros(8 * grey.size, np.float32)
    planes[(direction & 7) * grey.size + pixels] = magnitude - upper_share
    planes[((direction + 1) & 7) * grey.size + pixels] = upper_share
    return planes.reshape(8, *grey.shape)


@lru_cache(maxsize=64)
def _pooling(side: int, size: int, step: int, reach: int) -> Floats:
    """A triangular filter as a matrix, with rows only for the cells that the grid uses."""
    inset = reach - 3 * size // 2
    centres = np.arange(inset, side - inset, step)
    taps = np.arange(1 - size, size)
    matrix = np.zeros((len(centres), side), np.float32)
    pixels = np.clip(centres[:, None] + taps, 0, side - 1)
    np.add.at(matrix, (np.arange(len(centres))[:, None], pixels), (size - abs(taps)) / size**2)
    return matrix


@cache
def _window(size: int) -> Floats:
    """The mean of the Gaussian window over each of the four cells along one axis."""
    offsets = np.arange(1 - size, size) / size + np.arange(-1.5, 2)[:, None]
    return np.exp(-0.5 * (offsets / WINDOW) ** 2).mean(axis=1).astype(np.float32)


def _assemble(cells: Floats, size: int, stride: int, out: Floats) -> Floats:
    """Writes normalised, clamped and renormalised descriptors, and returns their contrast."""
    _, rows, columns = out.shape
    weights = np.outer(_window(size), _window(size))
    # The first length comes from the cells' energies, at a 16th of the cost of the descriptors'.
    taps = np.zeros(3 * stride + 1, np.float32)
    taps[::stride] = _window(size) ** 2
    energy = cv2.sepFilter2D(np.einsum("oyx,oyx->yx", cells, cells), -1, taps, taps, anchor=(0, 0))
    length = np.sqrt(energy[:rows, :columns])
    # Clamping to a share of that length spares dividing by it.
    ceiling = CLAMP * length.ravel()
    weighted = {weight: cells * weight for weight in set(weights.flat)}
    for ((row, column), weight), cell in zip(
        np.ndenumerate(weights), out.reshape(16, 8, rows, columns), strict=True
    ):
        cell[:] = weighted[weight][:, row * stride :, column * stride :][:, :rows, :columns]
    flat = out.reshape(LENGTH, -1)
    np.minimum(flat, ceiling, out=flat)
    flat *= 1 / (np.sqrt(np.einsum("dn,dn->n", flat, flat)) + np.float32(1e-9))
    return length / np.linalg.norm(weights)
