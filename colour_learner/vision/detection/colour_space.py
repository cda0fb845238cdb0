"""The colour space in which objects are found, and what counts as a difference in it."""

from functools import cached_property, reduce

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.magnitude import magnitude
from colour_learner.vision.samples import Image, Mask

Planes = NDArray[np.float32]
"""Log brightness, red against green, and blue against yellow. Shade moves only the first."""
Map = NDArray[np.float32]
"""One number a pixel."""

SIDE = 160
"""The longer side of the small picture in which objects are looked for."""
STEPS = 48
"""Steps of a byte for a factor of e."""
EDGE_TREMOR = 0.35
"""The share of an edge's contrast by which a tremor of the camera moves its pixels."""
BRIGHTNESS_WEIGHT = 0.35
"""Beside 1 for each tint. Brightness counts for less, since shading changes it."""
SQUARE = np.ones((3, 3), np.uint8)
CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))

# The offset keeps the noise of dark pixels from looking like colour.
_OFFSET = 6
_LOG = np.log1p(np.arange(256) / _OFFSET)
_LOG_BYTES = (255 * _LOG / _LOG[-1]).round().astype(np.uint8)
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -0.7, 0.7], [0.8, -0.4, -0.4]])
_TO_BYTES = np.column_stack([_OPPONENTS * STEPS * _LOG[-1] / 255, [0, 128, 128]])
_FROM_BYTES = np.column_stack([np.eye(3), [0, -128, -128]]) / STEPS
_DEEPEST_SHADOW = 0.8
"""In log brightness. Anything darker is a thing."""
_SHADOW_TINT = 0.07
"""The tint that a shadow gains from the light round it, for each unit by which it is darker."""
_BRIGHTNESS_IN_EDGES, _BRIGHTNESS_IN_SALIENCE = 0.3, 0.4
_HUE_STEP = 0.15
"""The change of hue between neighbours from which there is a boundary."""
_SMALLEST_SIDE = 8
_SMALLEST_OBJECT = 0.0008
"""The share of the picture."""
_DARK = 70
"""The mean level below which a frame may need denoising."""
_NOISY = 0.045
"""Noise as a share of brightness. Well-lit cameras stay under half of this."""


class Picture:
    """A small copy of an image, with the maps that several steps need."""

    def __init__(self, image: Image) -> None:
        height, width = image.shape[:2]
        scale = min(1, SIDE / max(height, width))
        self.shape = (max(1, round(height * scale)), max(1, round(width * scale)))
        self.is_tiny = min(self.shape) < _SMALLEST_SIDE
        self.image = image if self.is_tiny else _denoised(image)
        self._is_noisy = self.image is not image
        self.small = shrink(self.image, self.shape)
        self.packed = pack(self.small)
        self.planes = unpack(self.packed)
        self.least_area = max(10, round(_SMALLEST_OBJECT * self.shape[0] * self.shape[1]))

    @cached_property
    def edges(self) -> Map:
        return edge_strength(self.planes)

    @cached_property
    def clear_edges(self) -> Map:
        """The edges less those of sensor noise, which would make any outline seem crisp."""
        if not self._is_noisy:
            return self.edges
        return np.maximum(self.edges - np.median(self.edges[::4, ::4]), 0)

    @cached_property
    def hues(self) -> NDArray[np.float32]:
        """Unit vectors for vivid colours, whatever their saturation, and short ones for greys."""
        _, a, b = cv2.split(cv2.GaussianBlur(self.planes, (3, 3), 0.6))
        length = magnitude(a, b) + 0.1
        return cv2.merge([a / length, b / length])

    @cached_property
    def even_hue(self) -> Mask:
        steps = cv2.morphologyEx(self.hues, cv2.MORPH_GRADIENT, CROSS)
        return magnitude(*cv2.split(steps)) < _HUE_STEP

    @cached_property
    def noise(self) -> Map:
        """How far two levels of sensor noise move each pixel: far, if a channel is near black."""
        return 2 / (reduce(np.minimum, cv2.split(self.small)) + np.float32(_OFFSET))

    @cached_property
    def border(self) -> Mask:
        border = np.ones(self.shape, bool)
        border[1:-1, 1:-1] = False
        return border


def _denoised(image: Image) -> Image:
    """Smooth a dark, noisy frame, and lift its black, where noise would pass for vivid colour."""
    step = max(2, max(image.shape) // SIDE)
    pixels = np.ascontiguousarray(image[::step, ::step])
    brightness = float(np.mean(cv2.mean(pixels)[:3]))
    if brightness > _DARK:
        return image
    noise = np.mean(cv2.mean(cv2.absdiff(pixels, cv2.medianBlur(pixels, 3)))[:3])
    if noise < _NOISY * (brightness + _OFFSET):
        return image
    return cv2.add(cv2.medianBlur(np.ascontiguousarray(image), 5), (2 * _OFFSET,) * 3 + (0,))


def shrink(image: Image, shape: tuple[int, ...]) -> Image:
    """Average down. Whole factors are several times faster, so most of the way is gone by one."""
    factor = min(image.shape[0] // shape[0], image.shape[1] // shape[1])
    if factor > 8:
        # Sixteen samples a pixel average as well as hundreds.
        image = cv2.resize(image, (shape[1] * 4, shape[0] * 4), interpolation=cv2.INTER_LINEAR)
        factor = 4
    while factor >= 2:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        factor //= 2
    return cv2.resize(image, (shape[1], shape[0]), interpolation=cv2.INTER_LINEAR)


def pack(image: Image) -> NDArray[np.uint8]:
    """Convert BGR to the planes, quantised to bytes."""
    return cv2.transform(cv2.LUT(image, _LOG_BYTES), _TO_BYTES)


def unpack(packed: NDArray[np.uint8]) -> Planes:
    return cv2.transform(packed.astype(np.float32), _FROM_BYTES)


def distance(difference: Planes) -> Map:
    """The size of a difference in colour, with brightness weighted as by `BRIGHTNESS_WEIGHT`."""
    return np.sqrt(np.square(difference) @ np.array([0.12, 1, 1], np.float32))


def edge_strength(planes: Planes) -> Map:
    """The morphological gradient, in which tint counts for more than brightness."""
    light, a, b = cv2.split(cv2.morphologyEx(planes, cv2.MORPH_GRADIENT, SQUARE))
    return magnitude(a, b) + _BRIGHTNESS_IN_EDGES * light


def salience(difference: Planes) -> Map:
    """The part of a difference from the background that a shadow cannot explain."""
    light, a, b = cv2.split(difference)
    darker = np.maximum(-light, 0)
    tint = np.maximum(magnitude(a, b) - _SHADOW_TINT * darker, 0)
    no_shadow = np.maximum(light, 0) + np.maximum(darker - _DEEPEST_SHADOW, 0)
    return tint + _BRIGHTNESS_IN_SALIENCE * no_shadow


def darkness(difference: Planes) -> Map:
    """How much darker each pixel is, on `salience`'s scale. It marks grey things and shadows."""
    return np.maximum(difference[..., 0] * -0.5, 0)


def paint_out(planes: Planes, hidden: Mask) -> Planes:
    """A smooth guess at the background, from the nearest pixels that are not hidden."""
    weight = (~hidden).astype(np.float32)
    weighted = cv2.merge([plane * weight for plane in cv2.split(planes)] + [weight])
    near = cv2.blur(weighted, (9, 9))
    far = cv2.resize(cv2.blur(near[::4, ::4], (9, 9)), hidden.shape[::-1])
    blend = cv2.add(cv2.scaleAdd(far, 0.02, near), tuple(1e-3 * v for v in cv2.mean(weighted)))
    *sums, total = cv2.split(blend)
    return cv2.merge([plane / (total + 1e-9) for plane in sums])
