"""Colour features of a patch."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from colour_learner.values import Vector
from colour_learner.vision.features.foreground_colour import foreground_pixels
from colour_learner.vision.features.oklab import Floats, chroma, from_oklab, linear, oklab
from colour_learner.vision.quantiles import median
from colour_learner.vision.samples import Image, Patch, Surroundings, masked_pixels

VERSION = 5
SIZE = 21

_HSV_BINS = (12, 3, 3)
_MOST_PIXELS = 2000
"""More pixels take longer and hardly move the medians."""
_LEAST_INTERIOR = 0.7
"""The rim of an object is dropped only if this share of its pixels remains."""

_SHADES = {"shaded": (0.05, 0.35), "middle": (0.35, 0.65), "lit": (0.65, 0.95), "glint": (0.9, 1.0)}
"""Parts of an object, as ranges of its pixels from darkest to brightest."""
_VIVID = (0.7, 1.0)
"""Likewise, from dullest to most colourful."""

_SCALE = 22.0
"""Puts two objects of one colour word about one unit apart, as the default learner expects."""
_SHADING_CORRECTION = 0.4
"""Chroma is divided by this power of lightness, since shade lowers both."""
_CHROMA_KNEE = 0.08
"""Above this, differences in chroma count for less."""
_TYPICAL_LIGHTNESS, _TYPICAL_CHROMA = 0.6, 0.1
"""The colour that those two corrections leave as it is."""
_LEAST_LIGHTNESS = 0.01
"""Darker than any pixel. It keeps vectors that came from elsewhere from dividing by zero."""
_LIGHTNESS_WEIGHT = 0.19
"""Exposure and shading change lightness far more than they change hue."""
_DETAIL_WEIGHT = 0.3
"""The weight of how the parts differ from the main colour, which changes with the pose."""
_SURFACE_WEIGHTS = 0.6 * np.array([0.3, 1, 1])
"""The weights of the surface's brightness and two tints. They are low, as it is only context."""
_EXPOSURE_CORRECTION, _TINT_CORRECTION = 0.25, 0.5
"""The shares of the estimated light that are taken out. Some of the estimate is really paint."""
_PAPER, _NOISE_FLOOR = 0.55, 0.02
"""In linear light: well exposed white paper, and the level below which a tint is mostly noise."""
_TINT_AXES = np.array([[-1, 0, 1], [-1, 2, -1]]) / np.sqrt([[2], [6]])
"""In log BGR: from blue to orange, and from magenta to green."""
_LAMP_TINTS = np.array([0.75, 0.22])
"""How far lamps stray from white: much from blue to orange, little from magenta to green."""
_FULL_CORRECTION = 0.9
"""The share of the surface's colour that `white_balanced` takes for the light's."""
_WIDEST_LIGHT = np.array([2.2, 1.4, 0.45])
"""The exposure and tints beyond which even `white_balanced` takes a surface's colour for paint."""
_REMAINING_LIGHT_WEIGHT = 0.05
"""So low that it hardly counts in a distance. It is there for `white_balanced` to read."""


def load(models: Path) -> Callable[[Patch], Vector]:
    return colour_feature


def load_hsv(models: Path) -> Callable[[Patch], Vector]:
    return hsv_histogram


def load_lab(models: Path) -> Callable[[Patch], Vector]:
    return median_lab


def hsv_histogram(patch: Patch) -> Vector:
    """Measure the 2017 paper's colour feature, with unit length. One bin spans red's hue seam."""
    hsv = cv2.cvtColor(patch.crop, cv2.COLOR_BGR2HSV_FULL)
    hsv[..., 0] += 128 // _HSV_BINS[0]
    counts = cv2.calcHist([hsv], [0, 1, 2], patch.mask.astype(np.uint8), _HSV_BINS, [0, 256] * 3)
    return np.sqrt(counts.ravel() / counts.sum())


def median_lab(patch: Patch) -> Vector:
    """Measure the median in the 2009 paper's colour space: CIE L*a*b* under D65."""
    pixels = patch.crop[patch.mask].astype(np.float32) / 255
    return np.median(cv2.cvtColor(pixels[None], cv2.COLOR_BGR2Lab)[0], axis=0)


def colour_feature(patch: Patch) -> Vector:
    """Measure an object's colour.

    The vector holds the main colour (3 numbers), how four parts differ from that (12), the colour
    of the surface (3), and the light that would remain if the surface were white (3).

    One picture cannot tell a warm lamp from a wooden table, so the light is only partly taken out.
    The surface goes in as a weak feature, from which a learner can find the rest for its own room.
    """
    around = Surroundings.read(patch.surroundings)
    surface = linear(around.near_lit)
    exposure, tint = _lighting(linear(around.brightest))
    log_light = _EXPOSURE_CORRECTION * exposure + _TINT_CORRECTION * tint @ _TINT_AXES
    pixels = foreground_pixels(linear(_inner_pixels(patch)), surface)
    surface_exposure, surface_tint = _lighting(surface)
    cast = np.array([surface_exposure, *surface_tint])
    return np.concatenate(
        [
            _encode(_parts(pixels / np.exp(log_light))),
            _SURFACE_WEIGHTS * cast,
            _REMAINING_LIGHT_WEIGHT * _remaining_light(surface, log_light),
        ]
    ).astype(np.float32)


def white_balanced(vectors: Floats) -> Floats:
    """Take the rest of the light out of colour features, along the last axis (von Kries scaling).

    That is right where the light changes and the table does not, and wrong where the table does.
    """
    gains = np.exp(-vectors[..., None, -3:] / _REMAINING_LIGHT_WEIGHT)
    return np.concatenate([_encode(_decode(vectors[..., :-6]) * gains), vectors[..., -6:]], axis=-1)


def _inner_pixels(patch: Patch) -> Image:
    """Sample the object's pixels, if possible without its rim, which mixes with the background."""
    mask, square = patch.mask.astype(np.uint8), np.ones((3, 3), np.uint8)
    inner = cv2.erode(mask, square, borderType=cv2.BORDER_CONSTANT, borderValue=[0]) > 0
    enough = np.count_nonzero(inner) > _LEAST_INTERIOR * np.count_nonzero(patch.mask)
    pixels = masked_pixels(patch.crop, inner if enough else patch.mask)
    return pixels[:: len(pixels) // _MOST_PIXELS + 1]


def _parts(pixels: Floats) -> Floats:
    """Find the median colours of the lit part, the most colourful part, and the other shades."""
    by_brightness = pixels.take(np.argsort(pixels[:, 0] + pixels[:, 1] + pixels[:, 2]), axis=0)
    by_chroma = pixels.take(np.argsort(chroma(pixels)), axis=0)
    shades = {name: _median_of(by_brightness, *span) for name, span in _SHADES.items()}
    return np.array([shades.pop("lit"), _median_of(by_chroma, *_VIVID), *shades.values()])


def _median_of(ranked: Floats, start: float, end: float) -> Floats:
    first = int(start * len(ranked))
    return median(ranked[first : max(first + 1, int(end * len(ranked)))])


def _encode(parts: Floats) -> Floats:
    """Turn the parts' linear colours into a main colour and the parts' differences from it.

    Colours are in Oklab, warped so that shading and strong chroma count for less than hue.
    """
    lab = oklab(parts)
    lightness = np.maximum(lab[..., :1], _LEAST_LIGHTNESS)
    opponents = lab[..., 1:] * (_TYPICAL_LIGHTNESS / lightness) ** _SHADING_CORRECTION
    strength = np.hypot(opponents[..., :1], opponents[..., 1:])
    opponents *= np.sqrt((_TYPICAL_CHROMA + _CHROMA_KNEE) / (strength + _CHROMA_KNEE))
    warped = _SCALE * np.concatenate([_LIGHTNESS_WEIGHT * lightness, opponents], axis=-1)
    main = (warped[..., :1, :] + warped[..., 1:2, :]) / 2
    rows = np.concatenate([main, _DETAIL_WEIGHT * (warped[..., 1:, :] - main)], axis=-2)
    return rows.reshape(*parts.shape[:-2], -1)


def _decode(encoded: Floats) -> Floats:
    """Recover the parts' linear colours from what `_encode` gave."""
    rows = encoded.reshape(*encoded.shape[:-1], -1, 3) / _SCALE
    main, details = rows[..., :1, :], rows[..., 1:, :] / _DETAIL_WEIGHT
    warped = main + np.concatenate([-details[..., :1, :], details], axis=-2)
    lightness = np.maximum(warped[..., :1] / _LIGHTNESS_WEIGHT, _LEAST_LIGHTNESS)
    # The chroma c was warped to w, where w^2 / (typical + knee) = c^2 / (c + knee). Solve for c.
    ratio = (warped[..., 1:2] ** 2 + warped[..., 2:] ** 2) / (_TYPICAL_CHROMA + _CHROMA_KNEE)
    strength = (ratio + np.sqrt(ratio**2 + 4 * _CHROMA_KNEE * ratio)) / 2
    scale = np.sqrt((strength + _CHROMA_KNEE) / (_TYPICAL_CHROMA + _CHROMA_KNEE))
    scale *= (lightness / _TYPICAL_LIGHTNESS) ** _SHADING_CORRECTION
    return from_oklab(np.concatenate([lightness, scale * warped[..., 1:]], axis=-1))


def _remaining_light(surface: Floats, log_light: Floats) -> Floats:
    """Estimate, in log BGR, what is left of the light once `log_light` is taken out.

    It is zero for a surface so vivid or so dark that no lamp could explain it.
    """
    level = np.log(surface / _PAPER)
    extremity = ((np.array([level.mean(), *_TINT_AXES @ level]) / _WIDEST_LIGHT) ** 2).sum()
    return (_FULL_CORRECTION * level - log_light) / (1 + extremity**6)


def _lighting(colour: Floats) -> tuple[float, Floats]:
    """Estimate the exposure and tint, in log units, that would give white paper this colour.

    The further they are from any that a lamp gives, the less they count: that is paint, not light.
    """
    level = np.log((colour + _NOISE_FLOOR) / _PAPER)
    tint = _TINT_AXES @ level
    plausible = np.exp(-((tint / _LAMP_TINTS) ** 2).sum() / 2)
    return float(np.tanh(level.mean()) * plausible), tint * plausible
