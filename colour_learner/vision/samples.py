"""Cut an object out of a frame as a sample, and open a sample again."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.errors import Refusal
from colour_learner.values import Box, Sample

Image = NDArray[np.uint8]
"""Height, width and three channels in BGR order."""
Mask = NDArray[np.bool_]

CROP_SIDE = 128
MAX_CROP_SIDE = 512
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_SURVEY_SIDE = 48
"""The surroundings are measured on a grid of about this many pixels a side."""


@dataclass(frozen=True, eq=False)
class Region:
    """Where an object is. The mask has the size of the box, at the frame's resolution."""

    box: Box
    mask: Mask


@dataclass(frozen=True)
class Patch:
    """A sample as pixels."""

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
    if not region.mask.any():
        raise Refusal("the object's mask is empty")
    x0, y0, x1, y1 = region.box
    crop, mask = _shrink(image[y0:y1, x0:x1], region.mask)
    rgba = cv2.cvtColor(crop, cv2.COLOR_BGR2BGRA)
    rgba[~mask] = 0
    surroundings = np.concatenate(_survey(image, region)).round(1)
    return Sample(cv2.imencode(".png", rgba)[1].tobytes(), tuple(surroundings.tolist()))


def open_sample(sample: Sample) -> Patch:
    rgba = None
    # Samples also come from imports, where a small file could hold a vast picture.
    if sample.png.startswith(_PNG_START):
        size = sample.png[len(_PNG_START) :]
        if max(int.from_bytes(size[:4]), int.from_bytes(size[4:8])) > MAX_CROP_SIDE:
            raise Refusal(f"a view's crop is over the limit of {MAX_CROP_SIDE} pixels a side")
        rgba = cv2.imdecode(np.frombuffer(sample.png, np.uint8), cv2.IMREAD_UNCHANGED)
    if rgba is None or rgba.shape[2:] != (4,) or rgba.dtype != np.uint8 or not rgba[..., 3].any():
        raise Refusal("a view's crop is not a PNG with a mask")
    return Patch(np.ascontiguousarray(rgba[..., :3]), rgba[..., 3] > 0, sample.surroundings)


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


def _survey(image: Image, region: Region) -> Surroundings:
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
        near=np.median(near, axis=0),
        near_lit=np.median(near[len(near) // 2 :], axis=0),
        typical=np.median(frame, axis=0),
        mean=frame.mean(axis=0),
        brightest=np.median(frame[-twentieth:], axis=0),
        darkest=np.median(frame[:twentieth], axis=0),
    )


def _pixels_outside(image: Image, region: Region, window: Box) -> Image:
    """A grid of the window's pixels that are not the object's, or mid grey if there are none."""
    left, top, right, bottom = window
    x0, y0, x1, y1 = region.box
    rows = np.arange(top, bottom, max(1, (bottom - top) // _SURVEY_SIDE))
    columns = np.arange(left, right, max(1, (right - left) // _SURVEY_SIDE))
    in_rows, in_columns = (rows >= y0) & (rows < y1), (columns >= x0) & (columns < x1)
    outside = np.ones((len(rows), len(columns)), bool)
    covered = region.mask[np.ix_(rows[in_rows] - y0, columns[in_columns] - x0)]
    outside[np.ix_(in_rows, in_columns)] = ~covered
    if not outside.any():
        return np.full((1, 3), 128, np.uint8)
    return image[np.ix_(rows, columns)][outside]


def _darkest_first(pixels: Image) -> Image:
    return pixels[np.argsort(pixels.sum(axis=1, dtype=np.uint16), kind="stable")]
