"""Split an object into its areas of one colour, and measure the colour of each."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from colour_learner.values import Vector
from colour_learner.vision.features import colour
from colour_learner.vision.features.oklab import Floats, linear, paint
from colour_learner.vision.features.registry import Measure
from colour_learner.vision.samples import Patch, masked_pixels

VERSION = f"1-{colour.VERSION}"
OPTIONS = {"pooled": False}
MOST_AREAS = 4
SMALLEST = 0.04
"""As a share of the object. A smaller area is a glint or a speck."""

_APART = 0.12
"""Two paints differ by this much, and the shades of one paint by less."""
_SCALES = np.array([0.17, 1, 1])
"""Lightness counts for so little that only black against white parts areas by itself."""
_SAMPLED = 200
"""How many pixels are clustered. The work grows with the square of this."""


class Area(NamedTuple):
    share: float
    colour: Vector


def load(models: Path) -> Measure:
    return describe_areas


def describe_areas(patch: Patch) -> Vector:
    """Measure each area's share and colour, largest first. An object of one colour gives zeros."""
    table = np.zeros((MOST_AREAS, 1 + colour.SIZE), np.float32)
    pixels = masked_pixels(patch.crop, patch.mask)
    centres = _commonest_paints(_paints(pixels[:: len(pixels) // _SAMPLED + 1]))
    if len(centres) < 2:
        return table.ravel()
    owners = np.full(patch.mask.shape, -1)
    owners[patch.mask] = _squared_distances(_paints(pixels), centres).argmin(axis=1)
    # Opening removes the thin blends that lie between two areas, and along the rim.
    masks = [
        cv2.morphologyEx(np.uint8(1) * (owners == index), cv2.MORPH_OPEN, np.ones((3, 3))) > 0
        for index in range(len(centres))
    ]
    masks = sorted((m for m in masks if m.sum() >= SMALLEST * len(pixels)), key=lambda m: -m.sum())
    if len(masks) > 1:
        total = sum(mask.sum() for mask in masks)
        for row, mask in zip(table, masks, strict=False):
            row[:] = mask.sum() / total, *colour.colour_feature(replace(patch, mask=mask))
    return table.ravel()


def read_areas(vector: Vector) -> list[Area]:
    return [Area(float(row[0]), row[1:]) for row in vector.reshape(MOST_AREAS, -1) if row[0] > 0]


def _paints(pixels: np.ndarray) -> Floats:
    return paint(linear(pixels)) * _SCALES


def _squared_distances(points: Floats, others: Floats) -> Floats:
    squares = points @ (-2 * others.T)
    squares += (points**2).sum(axis=1)[:, None]
    squares += (others**2).sum(axis=1)
    return squares


def _commonest_paints(points: Floats) -> Floats:
    """Cluster greedily: take the densest colour, then the densest of those apart from it."""
    distances = _squared_distances(points, points)
    close = distances < (_APART / 2) ** 2
    left = np.ones(len(points), bool)
    centres: list[Floats] = []
    fewest = max(1, SMALLEST * len(points))
    while len(centres) < MOST_AREAS and np.count_nonzero(left) >= fewest:
        density = (close & left).sum(axis=1, dtype=np.uint16) * left
        densest = density.argmax()
        if density[densest] < fewest:
            break
        centres.append(points[close[densest] & left].mean(axis=0))
        left &= distances[densest] > _APART**2
    return np.array(centres)
