"""How far each pixel stands out from whatever can be reached from the picture's border.

This is morphological reconstruction, a separable form of the minimum barrier distance. Whatever
runs out of the picture, such as a wall, a table or an arm, leaves nothing behind.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.detection.colour_space import STEPS, Picture, Planes
from colour_learner.vision.samples import Mask

_Levels = NDArray[np.uint8]
_MOST_ROUNDS = 5
_SETTLED_STEPS = 6
"""A pixel whose level rises by no more than this in a round has converged."""


def standing_out(picture: Picture, background: Mask, within: Mask | None = None) -> Planes:
    """Return how far each plane rises above, or falls below, the `background` that surrounds it.

    Given `within`, only paths inside it count, and all else is left at zero.
    """
    ceiling = np.stack([*cv2.split(picture.packed), *cv2.split(~picture.packed)], axis=1)
    if within is not None:
        ceiling *= within[:, None]
    level = ceiling * background[:, None]
    # Rows and columns take turns as the first axis, where slices are whole blocks of memory.
    spans = [_spans(ceiling), _spans(_transposed(ceiling))]
    for round_number in range(_MOST_ROUNDS):
        before = level.copy()
        for axis_spans in spans:
            for reach, lowest in axis_spans:
                np.maximum(level[reach:], np.minimum(level[:-reach], lowest), out=level[reach:])
                np.maximum(level[:-reach], np.minimum(level[reach:], lowest), out=level[:-reach])
            level = _transposed(level)
        # A slanting arm is followed a stair at a time.
        if round_number and np.count_nonzero(level - before > _SETTLED_STEPS) < picture.least_area:
            break
    # The sweeps may not get round every bend, and a pixel that they never reached says nothing.
    left = (ceiling - level) * (level[:, 1:2] > 0)
    signed = [cv2.subtract(left[:, k], left[:, k + 3], dtype=cv2.CV_32F) for k in range(3)]
    return cv2.merge(signed) / np.float32(STEPS)


def _transposed(levels: _Levels) -> _Levels:
    return np.stack([cv2.transpose(levels[:, k]) for k in range(6)], axis=1)


def _spans(ceiling: _Levels) -> list[tuple[int, _Levels]]:
    """The lowest ceiling between rows 1, 2, 4... apart, so that a sweep takes only a few steps."""
    lowest = np.minimum(ceiling[1:], ceiling[:-1])
    spans, reach = [], 1
    while len(lowest):
        spans.append((reach, lowest))
        lowest = np.minimum(lowest[reach:], lowest[:-reach])
        reach *= 2
    return spans
