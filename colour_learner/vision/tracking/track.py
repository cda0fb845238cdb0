"""One object, followed from frame to frame."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from math import inf, log, sqrt

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import SceneObject
from colour_learner.vision.describing import Glance
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.blobs import Blob
from colour_learner.vision.detection.planes import Picture, Planes
from colour_learner.vision.samples import Mask

Place = NDArray[np.float64]
"""x and y in the small picture."""

_ANGLES = 72


@dataclass(frozen=True)
class Look:
    """How a blob appears in one frame."""

    blob: Blob
    centre: Place
    colour: Planes
    touched: bool
    """A limb is at it, so its outline may be cut short."""

    @classmethod
    def at(cls, picture: Picture, blob: Blob, near_limbs: Mask) -> "Look":
        y, x = np.nonzero(blob.whole[masks.window(blob.box)])
        centre = np.array([x.mean(), y.mean()]) + blob.box[:2]
        inner = masks.shrunk(blob.mask)
        colour = masks.mean_in(picture.planes, inner if inner.any() else blob.mask)
        return cls(blob, centre, colour, bool((blob.mask & near_limbs).any()))

    @property
    def size(self) -> float:
        return sqrt(self.blob.area)


@dataclass(eq=False)
class Track:
    id: str
    look: Look
    """The latest."""
    expected: Place
    """Where it should be now, given how the camera has moved."""
    rest: Place
    """Where it last came to rest."""
    rest_size: float
    born: float
    steady_since: float
    seen_at: float
    shown_at: float = -inf
    """When someone put it down or moved it, until that has been answered."""
    visible: bool = True
    forget_at: float = inf
    on_camera: float = 0.0
    """How far the view has moved while it has not. Past a point, it is part of the robot."""
    light: Planes = field(default_factory=lambda: np.zeros(3, np.float32))
    """How the light has changed since the latest look."""
    handled: bool = False
    vanished: bool = False
    """Since `settled_look`, it was out of sight or changed from one frame to the next."""
    settled_look: Look | None = None
    """How it looked when it last settled, untouched if it ever was."""
    glances: list[Future[Glance]] = field(default_factory=list)
    glanced_at: float = -inf
    sharpest: float = inf
    settled: SceneObject | None = None
    """As it was last measured."""
    up_to_date: bool = False
    """It has not stirred since."""


def colour_gap(track: Track, look: Look) -> float:
    """Above 1, they are different objects. A change of light may or may not have reached it."""
    old, new = track.look.colour, look.colour
    allowed = 0.13 + 0.13 * min(np.hypot(*old[1:]), np.hypot(*new[1:]))
    gaps = (np.linalg.norm((new - then) * (0.45, 1, 1)) for then in (old, old + track.light))
    return float(min(gaps) / allowed)


def same_shape(one: Blob, other: Blob) -> bool:
    """Whether two outlines match, wherever they lie and however they are turned."""
    if abs(log(one.area / other.area)) > 0.25:
        return False
    first, second = _radii(one), _radii(other)
    turns = np.lib.stride_tricks.sliding_window_view(np.tile(first, 2), _ANGLES)
    # Outlines of a few pixels are mostly steps, so they are given more room.
    return bool(np.abs(turns - second).mean(axis=1).min() < 0.02 + 0.4 / sqrt(one.area))


def _radii(blob: Blob) -> NDArray[np.float32]:
    """How much of the blob lies in each direction from its centre, relative to the mean."""
    mask = np.pad(blob.whole[masks.window(blob.box)], 1).astype(np.float32)
    y, x = np.nonzero(mask)
    flags = cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    rays = cv2.warpPolar(mask, (96, _ANGLES), (x.mean(), y.mean()), max(mask.shape), flags)
    radii = rays.sum(axis=1)
    return radii / radii.mean()
