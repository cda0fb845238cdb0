"""One object, followed from frame to frame."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, log, sqrt

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import View
from colour_learner.vision.describing import Glance
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Planes
from colour_learner.vision.detection.detector import Detection
from colour_learner.vision.samples import Mask
from colour_learner.vision.tracking.appearance import Appearance
from colour_learner.vision.tracking.keyframe import Sighting

Place = NDArray[np.float64]
"""x and y in the small picture."""

_ANGLES = 72
_OUTLINE_SIDE = 48
_SAME_AREA = 0.25
"""The log ratio of areas under which two outlines may be the same."""
_SAME_RADII, _PIXEL_STEP = 0.02, 0.4
"""How far their radii may differ: as a share, and in pixels, since small outlines are jagged."""


@dataclass(frozen=True, eq=False)
class Observation:
    """Where a detection is, and how it appears, in the small picture."""

    detection: Detection
    mask: Mask
    centre: Place
    size: float
    """The square root of its area."""
    colour: Planes
    """With the frame's light taken out."""
    raw_colour: Planes
    touched: bool

    @classmethod
    def of(
        cls, sighting: Sighting, image_shape: tuple[int, ...], shape: tuple[int, int]
    ) -> "Observation":
        detection, appearance = sighting.detection, sighting.appearance
        scale = shape[1] / image_shape[1]
        moments = cv2.moments(masks.as_bytes(detection.mask), binaryImage=True)
        centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"] + detection.box[:2]
        return cls(
            detection,
            masks.painted(detection, image_shape, shape),
            centre * scale,
            sqrt(moments["m00"]) * scale,
            appearance.colour - appearance.light,
            appearance.colour,
            sighting.touched,
        )

    def same_shape(self, other: "Observation") -> bool:
        """Whether two outlines match, wherever they lie and however they are turned."""
        if 2 * abs(log(self.size / other.size)) > _SAME_AREA:
            return False
        turns = np.lib.stride_tricks.sliding_window_view(np.tile(self._radii, 2), _ANGLES)
        return bool(
            np.abs(turns - other._radii).mean(axis=1).min() < _SAME_RADII + _PIXEL_STEP / self.size
        )

    @cached_property
    def _radii(self) -> NDArray[np.float32]:
        """How much of it lies in each direction from its centre, relative to the mean."""
        whole = masks.filled(self.detection.mask).astype(np.float32)
        scale = _OUTLINE_SIDE / max(whole.shape)
        size = [max(1, round(side * scale)) for side in whole.shape[::-1]]
        mask = np.pad(cv2.resize(whole, size, interpolation=cv2.INTER_AREA), 1)
        y, x = np.nonzero(mask)
        flags = cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
        rays = cv2.warpPolar(mask, (96, _ANGLES), (x.mean(), y.mean()), max(mask.shape), flags)
        radii = rays.sum(axis=1)
        return radii / (radii.mean() + 1e-9)


@dataclass(eq=False)
class Track:
    id: str
    sighting: Sighting
    observation: Observation
    """The latest."""
    expected: Place
    """Where it should be now, given how the camera has moved."""
    resting_observation: Observation
    resting_appearance: Appearance
    """How it has looked since `steady_since`."""
    born: float
    steady_since: float
    seen_at: float
    visible: bool = True
    forget_at: float = inf
    on_camera: float = 0.0
    """How far the view has moved while it has not. Past a point, it is part of the robot."""
    unwatched: bool = False
    """Since it last settled, it was out of sight, in a hand, or changed between two frames."""
    settled_observation: Observation | None = None
    """How it looked when it last settled, untouched if it ever was."""
    view: View | None = None
    viewed_at: float = -inf
    changing: bool = True
    """It has moved or changed since `view` was measured."""
    relit: bool = False
    """Only the light on it has changed since then."""
    glances: list[Future[Glance]] = field(default_factory=list)
    glanced_at: float = -inf
    sharpest: float = inf
