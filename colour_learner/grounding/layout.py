"""Where a scene's objects are, as the camera has them. Lengths are in typical object widths."""

from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from colour_learner.grounding.query import OPPOSITES, Direction
from colour_learner.values import Scene, SceneObject

Mask: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[np.float64]

_SMALLEST = 0.002
"""The least extent in metres, so that a flat thing still has a size to compare."""
_LEAST_TILT = 0.3
"""The sine of the angle from straight down, below which the optical axis gives no "away"."""


class SceneLayout:
    """Positions and sizes: in 3D if every object has depth, and otherwise in the image."""

    def __init__(self, scene: Scene) -> None:
        things = scene.objects
        self.boxes = np.array([thing.box for thing in things], float).reshape(-1, 4)
        corner, far_corner = self.boxes[:, :2], self.boxes[:, 2:]
        self._pixels, extents = (corner + far_corner) / 2, np.maximum(far_corner - corner, 1)
        self._image = np.array([scene.width, scene.height], float)
        self._pixel_unit = _median_width(extents.mean(axis=1))
        self.has_depth = bool(things) and all(thing.position and thing.size for thing in things)
        self.elevation: Numbers | None = None
        """Of each centre above the support plane, where that is known."""
        if self.has_depth:
            extents = self._place_in_space(scene)
        else:
            self.centres = self._pixels * (1, -1) / self._pixel_unit
            """Rightwards, and away from the camera."""
            self.halves = extents / 2 / self._pixel_unit
            # A tall thing is as near as its foot.
            self._away = self.centres[:, 1] - self.halves[:, 1]
        self._log_extents = np.log2(extents)

    def scale(self, direction: Direction) -> Numbers:
        """Return a value for each object that grows in a direction. For sizes, 1 is a doubling."""
        if direction in OPPOSITES:
            return -self.scale(OPPOSITES[direction])
        if direction is Direction.RIGHT:
            return self.centres[:, 0]
        if direction is Direction.TOP:
            return -self._pixels[:, 1] / self._pixel_unit
        if direction is Direction.BIG:
            return self._log_extents.mean(axis=1)
        return self._log_extents[:, 1] if direction is Direction.TALL else self._away

    def across_image(self, direction: Direction) -> Numbers:
        """Place each object from -1 at the image's opposite edge to 1 at that
        one; NaN if unknown.
        """
        if direction in OPPOSITES:
            return -self.across_image(OPPOSITES[direction])
        if not self._image.all():
            return np.full(len(self.boxes), np.nan)
        offsets = 2 * self._pixels / self._image - 1
        return offsets[:, 0] if direction is Direction.RIGHT else -offsets[:, 1]

    @cached_property
    def offsets(self) -> Numbers:
        """At [i, j], the step from object j's centre to object i's."""
        return self.centres[:, None] - self.centres

    @cached_property
    def distances(self) -> Numbers:
        return np.hypot(self.offsets[..., 0], self.offsets[..., 1])

    @cached_property
    def gaps(self) -> Numbers:
        """The clear space between each pair; infinite from an object to itself."""
        clear = np.maximum(np.abs(self.offsets) - self.halves[:, None] - self.halves, 0)
        gaps = np.hypot(clear[..., 0], clear[..., 1])
        np.fill_diagonal(gaps, np.inf)
        return gaps

    def _place_in_space(self, scene: Scene) -> Numbers:
        """Set the positions on the table, and return each object's width and height."""
        things = scene.objects
        points = np.array([t.oriented_box.centre if t.oriented_box else t.position for t in things])
        extents = np.maximum([_width_and_height(thing) for thing in things], _SMALLEST)
        unit = _median_width(extents.mean(axis=1))
        right, away = np.array([1.0, 0, 0]), np.array([0, 0, 1.0])
        normal = np.array(scene.plane[:3]) if scene.plane else None
        if normal is not None:
            self.elevation = points @ normal / unit
        if normal is not None and np.hypot(*normal[:2]) >= _LEAST_TILT:
            away -= normal * normal[2]
            away /= np.linalg.norm(away)
            right = np.cross(away, normal)
        elif np.ptp(points[:, 2]) < 2 * unit:  # Seen from above, or all about as far off.
            away = np.array([0, -1.0, 0])
        self.centres = points @ np.stack([right, away], axis=1) / unit
        self.halves = extents[:, [0, 0]] / 2 / unit
        self._away = self.centres[:, 1]
        return extents


def _width_and_height(thing: SceneObject) -> tuple[float, float]:
    if box := thing.oriented_box:
        return (box.size[0] + box.size[1]) / 2, box.size[2]
    assert thing.size
    return thing.size[:2]


def _median_width(widths: Numbers) -> float:
    return float(np.sort(widths)[len(widths) // 2]) if len(widths) else 1.0
