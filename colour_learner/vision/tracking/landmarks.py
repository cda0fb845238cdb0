"""Tell a moving camera from things that move in front of it."""

from collections.abc import Sequence

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture
from colour_learner.vision.samples import Mask
from colour_learner.vision.tracking.registration import Warp, fits_better, levelled

_LEAST_SHIFT = 0.7
"""Pixels of the small picture."""
_LEAST_AGREEING = 4
"""Any two corners agree on some motion."""
_GRIPPER_TIP = 12
"""Pixels round a limb that may be part of it."""
_CELL = 27
"""Pixels. Each cell of the background has one vote, so that one busy patch cannot decide."""
_SIDE_BAND, _SIDE_VOTE, _OBJECT_VOTE = 20, 0.5, 1.5
"""Cells within this band of the border, where a gripper sits, have less say. Objects have more."""
_CORNERS_AN_OBJECT, _CORNERS_A_CELL = 4, 2
_LEAST_CORNER = 1.2e-4
"""The smaller eigenvalue (Shi and Tomasi, 1994) below which a corner is noise."""
_MOST_FLOW_ERROR = 12
"""Levels. A corner that matches worse has been covered."""
_MOST_TWIST = 0.2
"""The most turn or zoom between two frames that a camera makes."""


class Landmarks:
    """Corners of one picture, to be looked for in later ones."""

    def __init__(self, picture: Picture, objects: Sequence[Mask], limbs: Mask) -> None:
        self._grey = levelled(picture)
        # A gripper, with its tip, stays where it is while the view moves.
        self._near_limbs = masks.grown(limbs, _GRIPPER_TIP)
        strength = cv2.cornerMinEigenVal(self._grey, 5)
        usable = (strength > _LEAST_CORNER) & ~masks.grown(limbs, 3)
        usable &= strength >= cv2.dilate(strength, np.ones((7, 7), np.uint8))
        usable &= ~masks.grown(picture.border, 3)
        y, x = np.nonzero(usable)

        height, width = picture.shape
        voters = len(objects) + y // _CELL * width + x // _CELL
        to_border = np.minimum.reduce([x, width - x, y, height - y])
        weights = np.where(to_border < _SIDE_BAND, _SIDE_VOTE, 1)
        for number, mask in enumerate(objects):
            on_it = masks.grown(mask, 8)[y, x]
            voters[on_it], weights[on_it] = number, _OBJECT_VOTE
        order = np.lexsort((-strength[y, x], voters))
        place_in_voter = np.arange(len(order)) - np.searchsorted(voters[order], voters[order])
        most = np.where(voters[order] < len(objects), _CORNERS_AN_OBJECT, _CORNERS_A_CELL)
        kept = order[place_in_voter < most]
        self._points = np.column_stack([x, y])[kept].astype(np.float32)
        self._voters, self._weights = voters[kept], weights[kept]

    def motion(self, picture: Picture) -> Warp | None:
        """Estimate how the view has moved since, by optical flow. None if it has not."""
        if len(self._points) < 2:
            return None
        grey = levelled(picture)
        now, found, errors = cv2.calcOpticalFlowPyrLK(
            self._grey, grey, self._points, None, winSize=(11, 11), maxLevel=3
        )
        seen = (found.ravel() == 1) & (errors.ravel() < _MOST_FLOW_ERROR)
        moved = seen & (np.hypot(*(now - self._points).T) > _LEAST_SHIFT / 2)
        if moved.sum() < _LEAST_AGREEING:
            return None
        warp, agree = cv2.estimateAffinePartial2D(
            self._points[moved], now[moved], ransacReprojThreshold=1.0, maxIters=100
        )
        if warp is None or agree.sum() < _LEAST_AGREEING:
            return None
        if np.hypot(*(warp[:, 0] - (1, 0))) > _MOST_TWIST:
            return None
        still = seen & ~moved
        moved[moved] = agree.ravel() == 1
        shift = np.median(np.hypot(*(now - self._points)[moved].T))
        votes = self._votes(moved)
        agreed = shift > _LEAST_SHIFT and votes >= max(2, self._votes(still))
        return warp if agreed and fits_better(self._grey, grey, warp, self._near_limbs) else None

    def _votes(self, chosen: Mask) -> float:
        return float(
            self._weights[chosen][np.unique(self._voters[chosen], return_index=True)[1]].sum()
        )
