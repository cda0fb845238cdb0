"""Find the pixels that carry an object's colour, where the surface shows through it."""

import numpy as np

from colour_learner.vision.features.oklab import Floats, chroma, oklab
from colour_learner.vision.quantiles import median, quantile

_SAME_TINT = 0.04
"""The Oklab chroma within which an object's paper is taken for the surface around it."""
_DARKEST_PAPER = 0.1
"""In linear light. On anything darker, lines cannot be told from noise."""
_FAINTEST_LINE = 0.027
"""The Oklab chroma that the most colourful pixels need to count as lines."""
_LINE_CORE = 0.7
"""Pixels with this share of the lines' chroma are their middles, and not their blurred edges."""
_INK_BRIGHTNESS = 0.7
"""Scales the ink of lines down to how it looks on a solid symbol."""
_CLEAR_CONTRAST = 0.06
"""The Oklab distance from which an object's pixels clearly differ from the surface."""
_CONTRAST_WEIGHTS = np.array([0.2, 1, 1]) ** 2
"""Lightness counts for little, or the shadows on a white object on white would pass for ink."""
_SOLID_INK = 0.03
"""The share of light that solid ink gives back in its darkest channel."""


def foreground_pixels(pixels: Floats, surface: Floats) -> Floats:
    """Drop the pixels that match the surface, so that an outlined symbol has its lines' colour.

    All colours are linear BGR.
    """
    lines = _lines_on(pixels, surface)
    if lines is not None:
        return lines
    contrast = np.sqrt((oklab(pixels) - oklab(surface)) ** 2 @ _CONTRAST_WEIGHTS)
    strong = quantile(contrast, 0.95)
    if strong < _CLEAR_CONTRAST:
        return pixels
    return pixels.compress(contrast > min(strong / 2, _CLEAR_CONTRAST), axis=0)


def _lines_on(pixels: Floats, surface: Floats) -> Floats | None:
    """Recover the ink of coloured lines, if the rest is the same pale paper as lies around it.

    Otherwise return None, so that a white mug with a logo, on another colour of table, stays white.
    """
    paper = median(pixels)
    ratio = paper / surface
    if (
        paper.mean() < _DARKEST_PAPER
        or not 0.5 < ratio.mean() < 2
        or chroma(ratio / ratio.mean()) > _SAME_TINT
    ):
        return None
    transmitted = np.minimum(pixels / paper, 1)
    tint = chroma(transmitted)
    strong = quantile(tint, 0.98)
    if strong < _FAINTEST_LINE or median(tint) > strong / 4:
        return None
    lines = transmitted[tint > _LINE_CORE * strong]
    # A thin line is blurred with the paper beside it, so take that paper back out.
    blur = max(0.0, median(lines).min() - _SOLID_INK)
    return _INK_BRIGHTNESS * paper * np.maximum(lines - blur, _SOLID_INK / 2) / (1 - blur)
