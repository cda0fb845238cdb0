"""Colour features of a patch."""

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Vector
from colour_learner.vision.samples import Patch, Surroundings

VERSION = 1

_HSV_BINS = (12, 3, 3)


def hsv_histogram(patch: Patch) -> Vector:
    """The 2017 paper's colour feature, with unit length. Red has one bin across the hue seam."""
    hsv = cv2.cvtColor(patch.crop, cv2.COLOR_BGR2HSV_FULL)
    hsv[..., 0] += 128 // _HSV_BINS[0]
    counts = cv2.calcHist([hsv], [0, 1, 2], patch.mask.astype(np.uint8), _HSV_BINS, [0, 256] * 3)
    return np.sqrt(counts.ravel() / counts.sum())


def median_lab(patch: Patch) -> Vector:
    """The 2009 paper's colour space: CIE L*a*b* under D65."""
    return np.median(_lab(patch.crop[patch.mask]), axis=0)


def colour_feature(patch: Patch) -> Vector:
    """The colour as seen, beside the colour relative to the surface around it."""
    colour = np.median(patch.crop[patch.mask], axis=0)
    relative = colour / np.maximum(Surroundings.read(patch.surroundings).near_lit, 8) * 200
    return _lab(np.stack([colour, relative.clip(0, 255)])).ravel() / 25


def _lab(colours: NDArray[np.generic]) -> Vector:
    return cv2.cvtColor(colours.astype(np.float32)[None] / 255, cv2.COLOR_BGR2Lab)[0]
