"""How blurred an object is."""

import cv2
import numpy as np

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.samples import Image

_USUAL_SIDE = 640
_SPAN = 16


def edge_width(image: Image, box: Box) -> float:
    """The width of the crispest strong edge, in pixels of a 640-pixel frame.

    Of four directions it gives the worst, since motion blurs only one.
    """
    step = max(1, round(max(image.shape) / _USUAL_SIDE))
    crop = image[masks.window(box, _SPAN * step // 2)][::step, ::step]
    crop = cv2.blur(np.ascontiguousarray(crop), (2, 2))
    if min(crop.shape[:2]) <= _SPAN:
        return 1.0

    def rise(down: int, across: int) -> float:
        pixels = crop if across >= 0 else cv2.flip(crop, 1)
        height, width = crop.shape[0] - down, crop.shape[1] - abs(across)
        return cv2.norm(pixels[down:, abs(across) :], pixels[:height, :width], cv2.NORM_INF)

    directions = ((0, 1), (1, 0), (1, 1), (1, -1))
    return max(rise(_SPAN * y, _SPAN * x) / max(1, rise(y, x)) for y, x in directions)
