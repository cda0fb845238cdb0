"""One picture from a camera, with what the camera knows about it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.geometry.camera import CameraModel
from colour_learner.vision.samples import Image

Depth = NDArray[np.float32]
"""Metres along the optical axis; NaN where unknown."""


@dataclass(frozen=True)
class Frame:
    image: Image
    time: float
    """Seconds on a steady clock."""
    stamp_ns: int = 0
    frame_id: str = ""
    depth: Depth | None = None
    """Aligned with the image, though it may have another resolution."""
    camera: CameraModel | None = None
    monochrome: bool = False
    """Its source had one channel, which `image` repeats three times."""
