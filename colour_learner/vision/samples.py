"""Cut an object out of a frame as a sample, and open a sample again."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.errors import Refusal
from colour_learner.values import Box, Sample

Image = NDArray[np.uint8]
"""Height, width and three channels in BGR order."""
Mask = NDArray[np.bool_]

CROP_SIDE = 128


@dataclass(frozen=True)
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


def cut_sample(image: Image, region: Region) -> Sample:
    x0, y0, x1, y1 = region.box
    rgba = np.dstack([image[y0:y1, x0:x1], region.mask.astype(np.uint8) * 255])
    scale = CROP_SIDE / max(rgba.shape[:2])
    if scale < 1:
        size = (max(1, round((x1 - x0) * scale)), max(1, round((y1 - y0) * scale)))
        rgba = np.asarray(cv2.resize(rgba, size, interpolation=cv2.INTER_AREA))
    inside = rgba[..., 3] >= min(128, rgba[..., 3].max())
    rgba[..., 3] = 255
    rgba[~inside] = 0
    return Sample(cv2.imencode(".png", rgba)[1].tobytes(), _surroundings(image))


def open_sample(sample: Sample) -> Patch:
    rgba = cv2.imdecode(np.frombuffer(sample.png, np.uint8), cv2.IMREAD_UNCHANGED)
    if rgba is None or rgba.shape[2:] != (4,):
        raise Refusal("a view's crop is not a PNG with a mask")
    return Patch(np.ascontiguousarray(rgba[..., :3]), rgba[..., 3] > 0, sample.surroundings)


def _surroundings(image: Image) -> tuple[float, ...]:
    return tuple(np.median(image[::8, ::8].reshape(-1, 3), axis=0).tolist())
