"""Find the pixels that carry an object's colour, where the surface shows through it."""

import numpy as np

from colour_learner.vision.features.oklab import Floats, chroma, oklab

_SAME_TINT = 0.04
_FAINTEST_LINE = 0.027
_CLEAR_CONTRAST = 0.06
"""These three are distances in Oklab."""
_SOLID_INK = 0.03
"""The share of light that solid ink gives back in its darkest channel."""


def ink(pixels: Floats, surface: Floats) -> Floats:
    """An outlined or striped symbol has the colour of its lines. All colours are linear BGR."""
    lines = _lines_on(pixels, surface)
    if lines is not None:
        return lines
    # Lightness counts for little, or the shadows on a white thing on white would pass for ink.
    contrast = np.linalg.norm((oklab(pixels) - oklab(surface)) * (0.2, 1, 1), axis=1)
    strong = np.quantile(contrast, 0.95)
    if strong < _CLEAR_CONTRAST:
        return pixels
    return pixels[contrast > min(strong, 2 * _CLEAR_CONTRAST) / 2]


def _lines_on(pixels: Floats, surface: Floats) -> Floats | None:
    """The ink, if most of the patch is the same pale paper as lies around it, with coloured lines.

    So a white mug with a logo, on a table of another colour, stays white.
    """
    paper = np.median(pixels, axis=0)
    ratio = paper / surface
    if (
        paper.mean() < 0.1
        or not 0.5 < ratio.mean() < 2
        or chroma(ratio / ratio.mean()) > _SAME_TINT
    ):
        return None
    transmitted = np.minimum(pixels / paper, 1)
    tint = chroma(transmitted)
    strong = np.quantile(tint, 0.98)
    if strong < _FAINTEST_LINE or np.median(tint) > strong / 4:
        return None
    lines = transmitted[tint > 0.7 * strong]
    # A thin line is blurred with the paper beside it, so take that paper back out.
    blur = max(0.0, np.median(lines, axis=0).min() - _SOLID_INK)
    return 0.7 * paper * np.maximum(lines - blur, _SOLID_INK / 2) / (1 - blur)
