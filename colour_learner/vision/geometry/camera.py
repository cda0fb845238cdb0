"""The camera model: which direction each pixel looks in."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_TYPICAL_FOCAL_LENGTH = 0.9
"""In image widths."""


@dataclass(frozen=True)
class CameraModel:
    """Intrinsics in pixels of the colour image."""

    fx: float
    fy: float
    cx: float
    cy: float

    @classmethod
    def typical(cls, image_shape: tuple[int, ...]) -> "CameraModel":
        """Near enough to find a table by, though not to give positions."""
        height, width = image_shape[:2]
        focal_length = _TYPICAL_FOCAL_LENGTH * width
        return cls(focal_length, focal_length, (width - 1) / 2, (height - 1) / 2)


@lru_cache(maxsize=8)
def rays(
    camera: CameraModel, image_shape: tuple[int, int], grid_shape: tuple[int, int]
) -> NDArray[np.float32]:
    """The point at a depth of 1 m for each cell of a grid that is stretched over the image."""
    rows, columns = (
        (np.arange(cells) + 0.5) * pixels / cells - 0.5
        for cells, pixels in zip(grid_shape, image_shape, strict=True)
    )
    x, y = np.meshgrid((columns - camera.cx) / camera.fx, (rows - camera.cy) / camera.fy)
    return np.dstack([x, y, np.ones_like(x)]).astype(np.float32)
