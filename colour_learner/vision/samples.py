"""Cut an object out of a frame as a sample, and open a sample again."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.errors import Refusal
from colour_learner.values import Box, Sample
from colour_learner.vision.quantiles import median

Image = NDArray[np.uint8]
"""Height, width and three channels in BGR order."""
Mask = NDArray[np.bool_]

CROP_SIDE = 128
"""The longest side of a stored crop: enough for every feature, and about 15 kB."""
MAX_CROP_SIDE = 512
"""The longest side that is opened. In an import, a small file could hold a vast picture."""
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_GRID_SIDE = 48
"""The surroundings are measured on a grid of about this many pixels a side."""
_DECODED_KEPT = 8
"""Decoded samples that are kept, since several features read each one in turn."""


@dataclass(frozen=True, eq=False)
class Region:
    """Where an object is. The mask has the size of the box, at the frame's resolution."""

    box: Box
    mask: Mask


@dataclass(frozen=True)
class Patch:
    """A decoded sample."""

    crop: Image
    mask: Mask
    surroundings: tuple[float, ...]


class Surroundings(NamedTuple):
    """What a sample's `surroundings` hold: these BGR colours from 0 to 255, end to end.

    It is a stored format: add new colours at the end, and never change what one means.
    """

    near: NDArray[np.float64]
    """The median within half the object's size of its box: the surface that it rests on."""
    near_lit: NDArray[np.float64]
    """The median of the brighter half of that: the same surface, out of the shadows."""
    typical: NDArray[np.float64]
    """The median of the frame."""
    mean: NDArray[np.float64]
    """The mean of the frame, which automatic white balance and exposure act on."""
    brightest: NDArray[np.float64]
    """The median of the brightest twentieth of the frame."""
    darkest: NDArray[np.float64]
    """The median of the darkest twentieth of the frame."""

    @classmethod
    def read(cls, stored: tuple[float, ...]) -> "Surroundings":
        count = 3 * len(cls._fields)
        numbers = np.array(stored[:count], np.float64)
        if len(numbers) < count or not np.all((numbers >= 0) & (numbers <= 255)):
            raise Refusal(f"a view's surroundings are not {count} numbers from 0 to 255")
        return cls(*numbers.reshape(-1, 3))


def cut_sample(image: Image, region: Region) -> Sample:
    """Cut an object out as a small PNG, and sum up the colours around it."""
    if not region.mask.any():
        raise Refusal("the object's mask is empty")
    x0, y0, x1, y1 = region.box
    crop, mask = _shrink(image[y0:y1, x0:x1], region.mask)
    rgba = cv2.cvtColor(crop, cv2.COLOR_BGR2BGRA)
    rgba = cv2.bitwise_and(rgba, rgba, mask=mask.astype(np.uint8))
    surroundings = np.concatenate(_surroundings(image, region)).round(1)
    return Sample(cv2.imencode(".png", rgba)[1].tobytes(), tuple(surroundings.tolist()))


def open_sample(sample: Sample) -> Patch:
    """Decode a sample, or refuse one that is damaged or too large."""
    rgba = _decode(sample.png)
    return Patch(cv2.cvtColor(rgba, cv2.COLOR_BGRA2BGR), rgba[..., 3] > 0, sample.surroundings)


@lru_cache(_DECODED_KEPT)
def _decode(png: bytes) -> Image:
    rgba = None
    if png.startswith(_PNG_START):
        size = png[len(_PNG_START) :]
        if max(int.from_bytes(size[:4]), int.from_bytes(size[4:8])) > MAX_CROP_SIDE:
            raise Refusal(f"a view's crop is over the limit of {MAX_CROP_SIDE} pixels a side")
        rgba = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)
    if rgba is None or rgba.shape[2:] != (4,) or rgba.dtype != np.uint8 or not rgba[..., 3].any():
        raise Refusal("a view's crop is not a PNG with a mask")
    return rgba


def masked_pixels(image: Image, mask: Mask) -> Image:
    """Return `image[mask]`, several times as fast."""
    return image.reshape(-1, 3).compress(mask.ravel(), axis=0)


def _shrink(crop: Image, mask: Mask) -> tuple[Image, Mask]:
    """Fit within CROP_SIDE, averaging only the object's own pixels."""
    scale = CROP_SIDE / max(mask.shape)
    if scale >= 1:
        return crop, mask
    size = (max(1, round(mask.shape[1] * scale)), max(1, round(mask.shape[0] * scale)))
    # Three pixels a side are enough to average, and spare a huge crop from being read in full.
    step = max(1, int(1 / scale / 3))
    if mask[::step, ::step].any():
        crop, mask = crop[::step, ::step], mask[::step, ::step]
    rgba = cv2.cvtColor(crop, cv2.COLOR_BGR2BGRA)
    rgba = cv2.bitwise_and(rgba, rgba, mask=mask.astype(np.uint8)).astype(np.float32)
    small = cv2.resize(rgba, size, interpolation=cv2.INTER_AREA)
    cover = small[..., 3:] / 255
    colours = (small[..., :3] / np.maximum(cover, 1e-9)).round().clip(0, 255).astype(np.uint8)
    return colours, cover[..., 0] >= 0.5 * cover.max()


def _surroundings(image: Image, region: Region) -> Surroundings:
    height, width = image.shape[:2]
    x0, y0, x1, y1 = region.box
    reach = max(x1 - x0, y1 - y0) // 2 + 1
    around = (
        max(0, x0 - reach),
        max(0, y0 - reach),
        min(width, x1 + reach),
        min(height, y1 + reach),
    )
    near = _darkest_first(_pixels_outside(image, region, around))
    frame = _darkest_first(_pixels_outside(image, region, (0, 0, width, height)))
    twentieth = len(frame) // 20 + 1
    return Surroundings(
        near=median(near),
        near_lit=median(near[len(near) // 2 :]),
        typical=median(frame),
        mean=np.ones(len(frame)) @ frame / len(frame),
        brightest=median(frame[-twentieth:]),
        darkest=median(frame[:twentieth]),
    )


def _pixels_outside(image: Image, region: Region, window: Box) -> Image:
    """Sample the window's pixels that are not the object's. With none, give one mid grey."""
    left, top, right, bottom = window
    x0, y0 = region.box[:2]
    down, across = (max(1, length // _GRID_SIDE) for length in (bottom - top, right - left))
    grid = image[top:bottom:down, left:right:across]
    # The first row and column of the grid that lie in the object's box.
    row, column = math.ceil((y0 - top) / down), math.ceil((x0 - left) / across)
    covered = region.mask[top + row * down - y0 :: down, left + column * across - x0 :: across]
    outside = np.ones(grid.shape[:2], bool)
    outside[row : row + covered.shape[0], column : column + covered.shape[1]] = ~covered
    return masked_pixels(grid, outside) if outside.any() else np.full((1, 3), 128, np.uint8)


def _darkest_first(pixels: Image) -> Image:
    brightness = pixels[:, 0].astype(np.uint16) + pixels[:, 1] + pixels[:, 2]
    return pixels.take(np.argsort(brightness, kind="stable"), axis=0)
