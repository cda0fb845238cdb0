"""Where a second paint goes on a solid. Points are in units of the solid's height."""

from collections.abc import Callable, Mapping

import numpy as np

from colour_learner.vision.samples import Mask
from show_and_tell_app.table.solids import Floats


def _striped(points: Floats) -> Mask:
    return np.sin(22 * points[2] + 12 * points[0]) > 0.2


def _spotted(points: Floats) -> Mask:
    """Paint where the surface cuts a lattice of small balls, set askew so that
    every face has some.
    """
    askew = np.array([[2, 2, 1], [-2, 1, 2], [1, -2, 2]]) / 3
    offsets = (4 * askew @ points) % 1 - 0.5
    return (offsets**2).sum(axis=0) < 0.13


def _halved(points: Floats) -> Mask:
    return points[0] > 0


PATTERNS: Mapping[str, Callable[[Floats], Mask]] = {
    "striped": _striped,
    "spotted": _spotted,
    "halved": _halved,
}
