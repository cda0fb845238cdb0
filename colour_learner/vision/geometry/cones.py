"""Fit an upright cone, to recover the foot and the tip that a depth camera loses.

A cone is widest where it meets the table, within the table's noise, and its tip is too thin to be
measured. Its flank is well seen, and gives both.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_FITTED_POINTS = 300
"""About how many points are fitted, to bound the time."""
_FEWEST_POINTS = 50
_FIT_STEPS = 4
"""Gauss-Newton steps. Starting under the tip, the fit has settled after these."""
_TOP_SHARE = 0.25
"""The share of an object's height that counts as its top."""
_WIDEST_TOP = 0.6
"""An object whose top is wider than this share of its whole width does not taper."""
_ROUGHEST = 0.0035
"""Metres, root mean square, by which a cone's points may miss its flank."""
_MOST_LOST_FOOT = 0.015
"""Metres of the foot that the table's noise may hide. A fit that adds more is not believed."""
_MOST_LOST_TIP = 0.008
"""Metres of the tip that may be too thin to measure."""
_BLUNTEST = 0.01
"""Metres. With a larger radius than this at its highest point, an object has no tip."""


class Cone(NamedTuple):
    axis: tuple[float, float]
    radius: float
    """At the foot."""
    height: float


def fit_cone(points: NDArray[Any]) -> Cone | None:
    """Fit a cone that stands on z = 0 to the points, or return None if they are not one."""
    if len(points) < _FEWEST_POINTS:
        return None
    lowest, highest = points[:, 2].min(), points[:, 2].max()
    if lowest > _MOST_LOST_FOOT or highest < 2 * _MOST_LOST_FOOT:
        return None
    top = points[points[:, 2] > (1 - _TOP_SHARE) * highest, :2]
    width = np.ptp(points[:, :2], axis=0).max()
    if np.ptp(top, axis=0).max() > _WIDEST_TOP * width:
        return None

    sample = points[:: 1 + len(points) // _FITTED_POINTS]
    axis = top.mean(axis=0)
    for _ in range(_FIT_STEPS):
        outwards = sample[:, :2] - axis
        radii = np.linalg.norm(outwards, axis=1)
        directions = outwards / np.maximum(radii, 1e-9)[:, None]
        # To first order: radius = foot - taper * z + the axis's shift towards the point.
        terms = np.column_stack([np.ones(len(sample)), -sample[:, 2], directions])
        solution = np.linalg.lstsq(terms, radii, rcond=None)[0]
        axis = axis + solution[2:]
    foot, taper = solution[:2].tolist()
    roughness = np.std(radii - terms @ solution) / np.hypot(1, taper)
    if taper <= 0 or roughness > _ROUGHEST:
        return None
    if abs(foot - width / 2) > _MOST_LOST_FOOT or abs(foot - taper * highest) > _BLUNTEST:
        return None
    # A small error in a steep flank's taper moves the apex far, so the points bound it.
    height = np.clip(foot / taper, highest, highest + _MOST_LOST_TIP)
    return Cone(tuple(axis.tolist()), foot, float(height))
