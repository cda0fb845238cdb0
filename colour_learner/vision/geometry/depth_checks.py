"""Refuse a depth image that would give wrong positions."""

import numpy as np

from colour_learner.errors import Refusal
from colour_learner.vision.images.frame import Depth

_PLAUSIBLE_METRES = (0.03, 30.0)
"""Wide enough for any depth camera, and narrow enough that a factor of 1000 falls outside."""
_LEAST_KNOWN_SHARE = 0.002
"""An image with no more than this share of readings counts as blank."""
_SAMPLES_A_SIDE = 48
"""A coarse grid is enough for a median, and keeps the check cheap on every frame."""


def check_depth(depth: Depth) -> None:
    """Raise `Refusal` if a depth image is blank or in the wrong unit."""
    step = max(1, min(depth.shape) // _SAMPLES_A_SIDE)
    sample = depth[::step, ::step]
    known = sample[sample > 0]
    if len(known) <= _LEAST_KNOWN_SHARE * sample.size:
        raise Refusal("the depth image has no readings: it is all zero or NaN")
    median = float(np.median(known))
    if not _PLAUSIBLE_METRES[0] <= median <= _PLAUSIBLE_METRES[1]:
        raise Refusal(
            f"the depth's units look wrong, as its median is {median:.2g} m: "
            "16-bit depth must be in millimetres, and 32FC1 in metres"
        )
