"""Björn Ottosson's Oklab colour space, whose hues hold steady as lightness and chroma change."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_BLACK = 0.002
"""A floor that keeps sensor noise in near-black from reading as a strong hue."""
_DARK = 0.1
"""Added to lightness before dividing by it, for the same reason."""
_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS < 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4) + _BLACK
_BGR_TO_CONES = np.array(
    [
        [0.051446, 0.536333, 0.412221],
        [0.107397, 0.680700, 0.211903],
        [0.629979, 0.281719, 0.088302],
    ]
)
_CONES_TO_OKLAB = np.array(
    [
        [0.210454, 0.793618, -0.004072],
        [1.977998, -2.428592, 0.450594],
        [0.025904, 0.782772, -0.808676],
    ]
)
_CONES_TO_BGR, _OKLAB_TO_CONES = np.linalg.inv([_BGR_TO_CONES, _CONES_TO_OKLAB])


def linear(srgb: NDArray[np.uint8] | Floats) -> Floats:
    """Convert sRGB levels from 0 to 255 to linear light, which is never zero."""
    return _LINEAR.take(srgb.round().astype(np.intp))


def oklab(light: Floats) -> Floats:
    """Convert linear BGR, along the last axis, to Oklab."""
    return np.cbrt(light @ _BGR_TO_CONES.T) @ _CONES_TO_OKLAB.T


def from_oklab(lab: Floats) -> Floats:
    """Convert Oklab, along the last axis, back to linear BGR."""
    return (lab @ _OKLAB_TO_CONES.T) ** 3 @ _CONES_TO_BGR.T


def chroma(light: Floats) -> Floats:
    """Measure how colourful linear BGR is, as its distance from grey in Oklab."""
    lab = oklab(light)
    return np.sqrt(lab[..., 1] ** 2 + lab[..., 2] ** 2)


def paint(light: Floats) -> Floats:
    """Convert linear BGR to log lightness and two chromaticities. Shading moves only the first."""
    lab = oklab(light)
    lightness = lab[..., 0] + _DARK
    return np.stack([np.log(lightness), lab[..., 1] / lightness, lab[..., 2] / lightness], axis=-1)
