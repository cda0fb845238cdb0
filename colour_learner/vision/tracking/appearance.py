"""A small picture of one object, against which later frames are checked."""

import cv2
import numpy as np

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import (
    SQUARE,
    Planes,
    distance,
    pack,
    shrink,
    unpack,
)
from colour_learner.vision.samples import Image, Region

_SIDE = 28
"""Cells along the object's longer side."""
_MARGIN = 3
"""Cells round it, in which it may be seen to grow."""
_SMALLEST_CELL = 2
"""Pixels. Less would not average the sensor's noise."""
_UNLIKE = 0.1
"""The difference in colour from which a cell shows something else."""
_LIKE_THE_OBJECT = 0.2
"""The difference within which a cell beside the object may be more of it."""
_MOST_SHADING = 0.35
"""Log brightness by which a passing shadow may dim the whole object."""
_DARK_NOISE = 2.5
"""Sensor levels of noise, which count for more in a dark cell."""
_COLOUR_SPREAD = 0.13
"""How far one object's mean colour may vary, and again for each unit of its tint."""
_GAP_WEIGHTS = (0.45, 1, 1)
"""Brightness counts for less, since shade changes it."""


class Appearance:
    def __init__(self, image: Image, region: Region, light: Planes) -> None:
        """`light` is the colour shift of the whole frame, as `Motion` measures it."""
        x0, y0, x1, y1 = region.box
        self.light = light
        self._cell = max(_SMALLEST_CELL, max(x1 - x0, y1 - y0) / _SIDE)
        self._shape = (max(1, round((y1 - y0) / self._cell)), max(1, round((x1 - x0) / self._cell)))
        self._pixels = self._cells(image, region.box, _MARGIN)
        planes = unpack(pack(self._pixels))
        # Anything between a cell's neighbours is explained by a shift of under one cell.
        self._lowest, self._highest = cv2.erode(planes, SQUARE), cv2.dilate(planes, SQUARE)
        self._noise = _DARK_NOISE / (self._pixels.min(axis=2) + np.float32(6))
        mask = masks.resized(region.mask, self._shape)
        self._mask = np.pad(mask if mask.any() else ~mask, _MARGIN)
        self._around = masks.grown(self._mask, _MARGIN) & ~self._mask
        inner = masks.shrunk(self._mask)
        self._inner = inner if inner.any() else self._mask
        self.colour = masks.mean_in(planes, self._inner)

    def compare(self, image: Image, box: Box, light: Planes) -> tuple[float, float]:
        """Return the share of the object that has changed, and how far its colour has drifted.

        A change of light is drift, and no change.
        """
        planes = unpack(pack(self._cells(image, box, _MARGIN)))
        drift = masks.mean_in(planes, self._inner) - self.colour
        shift = light - self.light
        shift[0] += np.clip(drift[0] - shift[0], -_MOST_SHADING, _MOST_SHADING)
        planes = cv2.subtract(planes, (*shift.tolist(), 0))
        beyond = np.maximum(np.maximum(self._lowest - planes, planes - self._highest), 0)
        unlike = distance(beyond) > _UNLIKE + self._noise
        # Someone may move behind it. Beside it, only more of its own colour counts.
        grown = self._around & (distance(planes - self.colour) < _LIKE_THE_OBJECT)
        changed = masks.area(unlike & (self._mask | grown)) / masks.area(self._mask)
        return changed, float(np.linalg.norm(drift))

    def search(self, image: Image, box: Box, reach: float) -> Box:
        """Find it by template matching, within `reach` pixels of a box."""
        cells = max(1, round(reach / self._cell))
        errors = cv2.matchTemplate(
            self._cells(image, box, _MARGIN + cells),
            self._pixels,
            cv2.TM_SQDIFF,
            mask=masks.as_bytes(masks.grown(self._mask)),
        )
        x, y = cv2.minMaxLoc(errors)[2]
        height, width = image.shape[:2]
        across = np.clip(round((x - cells) * self._cell), -box[0], width - box[2])
        down = np.clip(round((y - cells) * self._cell), -box[1], height - box[3])
        return masks.shifted(box, int(across), int(down))

    def _cells(self, image: Image, box: Box, margin: int) -> Image:
        x0, y0, x1, y1 = box
        rows, columns = self._shape
        across, down = round(margin * (x1 - x0) / columns), round(margin * (y1 - y0) / rows)
        height, width = image.shape[:2]
        crop = image[max(0, y0 - down) : y1 + down, max(0, x0 - across) : x1 + across]
        beyond = [
            max(0, gap) for gap in (down - y0, y1 + down - height, across - x0, x1 + across - width)
        ]
        if any(beyond):
            crop = cv2.copyMakeBorder(crop, *beyond, cv2.BORDER_REPLICATE)
        return shrink(crop, (rows + 2 * margin, columns + 2 * margin))


def colour_gap(one: Planes, other: Planes) -> float:
    """The distance between two mean colours, scaled so that above 1 they are of two objects."""
    allowed = _COLOUR_SPREAD + _COLOUR_SPREAD * min(np.hypot(*one[1:]), np.hypot(*other[1:]))
    return float(np.linalg.norm((one - other) * _GAP_WEIGHTS) / allowed)
