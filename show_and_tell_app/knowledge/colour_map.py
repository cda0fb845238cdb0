"""Where each colour word applies: what the robot would call an object painted in each colour."""

from colorsys import hls_to_rgb

import cv2
import numpy as np

from colour_learner.values import Sample, Vector
from colour_learner.vision.features.registry import Feature
from colour_learner.vision.samples import open_sample

HUES = 30
ROWS = 9
_SATURATION = 0.7
_SIDE = 24
"""Pixels on a side of the repainted patch."""

Paint = tuple[float, float, float]
"""Red, green and blue from 0 to 1."""


def paints(row: int) -> list[Paint]:
    """List a row's colours: a grey, then every hue from pink to purple. Row 0 is the lightest."""
    lightness = 0.9 - 0.8 * row / (ROWS - 1)
    hues = [hls_to_rgb(step / HUES - 0.1, lightness, _SATURATION) for step in range(HUES)]
    return [(lightness, lightness, lightness), *hues]


class PaintedObject:
    """A taught object's shading in any colour.

    A flat swatch would look like nothing ever taught.
    """

    def __init__(self, sample: Sample, feature: Feature) -> None:
        patch = open_sample(sample)
        value = patch.crop[patch.mask].max(axis=1) + 1.0
        shades = np.quantile(value, np.linspace(0.03, 0.97, _SIDE * _SIDE)) / np.median(value)
        self._shading = shades.reshape(_SIDE, _SIDE, 1)
        self._surroundings = sample.surroundings
        self._feature = feature
        self._rows: dict[int, list[Vector]] = {}

    def row(self, row: int) -> list[Vector]:
        """Measure the object's features in each of a row's colours."""
        if row not in self._rows:
            self._rows[row] = [self._measure(paint) for paint in paints(row)]
        return self._rows[row]

    def _measure(self, paint: Paint) -> Vector:
        pixels = (255 * self._shading * paint[::-1]).clip(0, 255).astype(np.uint8)
        png = cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA))[1].tobytes()
        return self._feature.extract([Sample(png, self._surroundings)])
