"""Colour features of a patch."""

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Vector
from colour_learner.vision.samples import Image, Patch, Surroundings

Floats = NDArray[np.float64]

VERSION = 2

_HSV_BINS = (12, 3, 3)
_MOST_PIXELS = 2000

_SHADES = {"shaded": (0.05, 0.35), "middle": (0.35, 0.65), "lit": (0.65, 0.95), "glint": (0.9, 1.0)}
"""Parts of an object, as ranges of its pixels from darkest to brightest."""
_VIVID = (0.7, 1.0)
"""Likewise, from dullest to most colourful."""

_SCALE = 22.0
_LIGHTNESS_WEIGHT = 0.2
"""Exposure and shading change lightness far more than they change hue."""
_DETAIL_WEIGHT = 0.4
_LIGHT_WEIGHT = 0.4
_EXPOSURE_CORRECTION = 0.3
_TINT_CORRECTION = 0.5

# Björn Ottosson's Oklab, from linear BGR.
_TO_CONES = np.array(
    [[0.051446, 0.536333, 0.412221], [0.107397, 0.680700, 0.211903], [0.629979, 0.281719, 0.088302]]
)
_TO_OKLAB = np.array(
    [
        [0.210454, 0.793618, -0.004072],
        [1.977998, -2.428592, 0.450594],
        [0.025904, 0.782772, -0.808676],
    ]
)


def hsv_histogram(patch: Patch) -> Vector:
    """The 2017 paper's colour feature, with unit length. Red has one bin across the hue seam."""
    hsv = cv2.cvtColor(patch.crop, cv2.COLOR_BGR2HSV_FULL)
    hsv[..., 0] += 128 // _HSV_BINS[0]
    counts = cv2.calcHist([hsv], [0, 1, 2], patch.mask.astype(np.uint8), _HSV_BINS, [0, 256] * 3)
    return np.sqrt(counts.ravel() / counts.sum())


def median_lab(patch: Patch) -> Vector:
    """The 2009 paper's colour space: CIE L*a*b* under D65."""
    pixels = patch.crop[patch.mask].astype(np.float32) / 255
    return np.median(cv2.cvtColor(pixels[None], cv2.COLOR_BGR2Lab)[0], axis=0)


def colour_feature(patch: Patch) -> Vector:
    """The object's main colour, then how its parts differ from that, then the light.

    One picture cannot tell a warm lamp from a wooden table, so the light is only partly taken out.
    The rest goes in as a weak feature, from which a learner can find the correction for its room.
    """
    around = Surroundings.read(patch.surroundings)
    surface = _linear(around.near_lit)
    brightest = _log_light(_linear(around.brightest))
    exposure = brightest.mean()
    light = np.exp(_EXPOSURE_CORRECTION * exposure + _TINT_CORRECTION * (brightest - exposure))
    pixels = _ink(_linear(_inner_pixels(patch)), surface)
    parts = _perceptual(_parts(pixels, light) / light)
    main = parts[:2].mean(axis=0)
    details = parts[1:] - main
    blue, green, red = _log_light(surface)
    cast = np.array([0.1 * (blue + green + red), red - blue, green - (red + blue) / 2])
    vector = np.concatenate([main, _DETAIL_WEIGHT * details.ravel(), _LIGHT_WEIGHT * cast])
    return vector.astype(np.float32)


def _inner_pixels(patch: Patch) -> Image:
    """The rim is left out where there is enough else, because it mixes with the background."""
    framed = np.pad(patch.mask, 1).astype(np.uint8)
    inner = cv2.erode(framed, np.ones((3, 3), np.uint8))[1:-1, 1:-1] > 0
    pixels = patch.crop[inner if inner.sum() > 0.7 * patch.mask.sum() else patch.mask]
    return pixels[:: len(pixels) // _MOST_PIXELS + 1]


def _ink(pixels: Floats, surface: Floats) -> Floats:
    """Leave out the surface where it shows through, as it does in an outline or between stripes."""
    difference = _oklab(pixels) - _oklab(surface)
    # Lightness counts for little, or the shadows on a white thing on white would pass for ink.
    contrast = np.linalg.norm(difference * (0.2, 1, 1), axis=1)
    strong = np.quantile(contrast, 0.95)
    return pixels[contrast > min(0.5 * strong, 0.05)] if strong > 0.06 else pixels


def _parts(pixels: Floats, light: Floats) -> Floats:
    """The median colour of the lit part, the most colourful part, and the other shades."""
    by_brightness = pixels[np.argsort(pixels.sum(axis=1), kind="stable")]
    chroma = np.linalg.norm(_oklab(pixels / light)[:, 1:], axis=1)
    by_chroma = pixels[np.argsort(chroma, kind="stable")]
    shades = {name: _median_of(by_brightness, *span) for name, span in _SHADES.items()}
    return np.array([shades.pop("lit"), _median_of(by_chroma, *_VIVID), *shades.values()])


def _median_of(ranked: Floats, start: float, end: float) -> Floats:
    first = int(start * len(ranked))
    return np.median(ranked[first : max(first + 1, int(end * len(ranked)))], axis=0)


def _perceptual(linear: Floats) -> Floats:
    """Oklab, bent so that shading and strong chroma move a colour less and hue counts for more."""
    lab = _oklab(linear)
    lightness = lab[:, :1]
    opponents = lab[:, 1:] * np.sqrt(0.6 / lightness)
    chroma = np.linalg.norm(opponents, axis=1, keepdims=True)
    opponents *= ((chroma + 0.02) / 0.12) ** -0.4
    return _SCALE * np.hstack([_LIGHTNESS_WEIGHT * lightness, opponents])


def _oklab(linear: Floats) -> Floats:
    # The small floor keeps sensor noise in near-black from reading as a strong hue.
    return np.cbrt((linear + 0.002) @ _TO_CONES.T) @ _TO_OKLAB.T


def _linear(srgb: NDArray[np.generic]) -> Floats:
    level = srgb.astype(np.float64) / 255
    return np.where(level < 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def _log_light(linear: Floats) -> Floats:
    """Zero for a well-exposed white."""
    return np.log((linear + 0.02) / 0.55)
