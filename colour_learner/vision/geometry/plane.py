"""A plane in the camera's optical frame."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float32]
"""x, y and z in metres along the last axis; NaN where unknown."""


@dataclass(frozen=True, eq=False)
class Plane:
    normal: Points
    """A unit vector, on the camera's side."""
    offset: float
    """The camera's height above the plane."""
    roughness: float
    """The standard deviation of the plane's own points, in metres."""

    def heights(self, points: Points) -> NDArray[np.float32]:
        return points @ self.normal + np.float32(self.offset)

    @property
    def coefficients(self) -> tuple[float, float, float, float]:
        """a, b, c and d of ax + by + cz + d = 0, as `Scene.plane` holds them."""
        a, b, c = self.normal.tolist()
        return a, b, c, float(self.offset)
