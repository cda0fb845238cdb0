"""How far each pixel stands out from whatever can be reached from the picture's border."""

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.samples import Image, Mask

Planes = NDArray[np.uint8]
"""Log brightness, red against green, and blue against yellow. A shadow moves only the first."""

UNIT = 48.0
"""Steps in a plane for a factor of e."""

# The offset keeps the noise of dark pixels from looking like colour.
_LOG = (UNIT * 1.6 * np.log1p(np.arange(256) / 12)).round().astype(np.uint8)
_OPPONENTS = np.array([[0.21, 0.21, 0.21, 0], [0, -0.55, 0.55, 128], [0.5, -0.25, -0.25, 128]])
_OPPONENTS[1:, :3] *= 1.0


def to_planes(image: Image) -> Planes:
    return cv2.transform(cv2.LUT(image, _LOG), _OPPONENTS)


def residual(planes: Planes, background: Mask) -> NDArray[np.float32]:
    """Signed, by plane: the height of each hill, and depth of each pit, that `background` encloses.

    This is morphological reconstruction, a separable form of the minimum barrier distance.
    """
    ceiling = np.dstack([planes, ~planes])
    level = ceiling * background[..., None]
    sweeps = [(axis, _spans(ceiling, axis)) for axis in (0, 1)]
    for _ in range(2):
        for axis, spans in sweeps:
            _sweep(level.swapaxes(0, axis), spans)
    left = (ceiling - level).astype(np.float32)
    return (left[..., :3] - left[..., 3:]) / np.float32(UNIT)


def _spans(ceiling: Planes, axis: int) -> list[tuple[int, Planes]]:
    """The lowest ceiling between pixels 1, 2, 4... apart, so a sweep takes few whole-array steps."""
    lowest = ceiling.swapaxes(0, axis)
    lowest = np.minimum(lowest[1:], lowest[:-1])
    spans, reach = [], 1
    while len(lowest):
        spans.append((reach, lowest))
        lowest = np.minimum(lowest[reach:], lowest[:-reach])
        reach *= 2
    return spans


def _sweep(level: Planes, spans: list[tuple[int, Planes]]) -> None:
    for reach, lowest in spans:
        np.maximum(level[reach:], np.minimum(level[:-reach], lowest), out=level[reach:])
        np.maximum(level[:-reach], np.minimum(level[reach:], lowest), out=level[:-reach])
