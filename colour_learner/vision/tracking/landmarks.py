"""Tell a moving camera from things that move in front of it."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture
from colour_learner.vision.samples import Mask

Warp = NDArray[np.float64]
"""The 2 by 3 matrix that takes a point of the small picture to where it is now."""

_LEAST_SHIFT = 0.7
"""Pixels of the small picture."""
_LEAST_AGREEING = 4
"""Any two corners agree on some motion."""
_CELL = 27
_LEAST_CORNER = 1.2e-4


class Landmarks:
    """Corners of one picture, to be looked for in later ones."""

    def __init__(self, picture: Picture, objects: Sequence[Mask], limbs: Mask) -> None:
        self._grey = _levelled(picture)
        strength = cv2.cornerMinEigenVal(self._grey, 5)
        usable = (strength > _LEAST_CORNER) & ~masks.grown(limbs, 3)
        usable &= strength >= cv2.dilate(strength, np.ones((7, 7), np.uint8))
        usable &= ~masks.grown(picture.border, 3)
        y, x = np.nonzero(usable)

        # Each object has one say, and so has each cell of the rest. At the sides of the picture
        # it is a small one, since that is where a gripper sits.
        height, width = picture.shape
        voters = len(objects) + y // _CELL * width + x // _CELL
        weights = np.where(
            (np.minimum(x, width - x) < 20) | (np.minimum(y, height - y) < 20), 0.5, 1
        )
        for number, mask in enumerate(objects):
            on_it = masks.grown(mask, 8)[y, x]
            voters[on_it], weights[on_it] = number, 1.5
        order = np.lexsort((-strength[y, x], voters))
        place_in_voter = np.arange(len(order)) - np.searchsorted(voters[order], voters[order])
        kept = order[place_in_voter < np.where(voters[order] < len(objects), 4, 2)]
        self._points = np.column_stack([x, y])[kept].astype(np.float32)
        self._voters, self._weights = voters[kept], weights[kept]

    def motion(self, picture: Picture) -> Warp | None:
        """How the view has moved since, or None if it has not."""
        if len(self._points) < 2:
            return None
        now, found, errors = cv2.calcOpticalFlowPyrLK(
            self._grey, _levelled(picture), self._points, None, winSize=(11, 11), maxLevel=3
        )
        seen = (found.ravel() == 1) & (errors.ravel() < 12)
        moved = seen & (np.hypot(*(now - self._points).T) > _LEAST_SHIFT / 2)
        if moved.sum() < _LEAST_AGREEING:
            return None
        warp, agree = cv2.estimateAffinePartial2D(
            self._points[moved], now[moved], ransacReprojThreshold=1.0, maxIters=100
        )
        if warp is None or agree.sum() < _LEAST_AGREEING or np.hypot(*(warp[:, 0] - (1, 0))) > 0.2:
            return None
        still = seen & ~moved
        moved[moved] = agree.ravel() == 1
        shift = np.median(np.hypot(*(now - self._points)[moved].T))
        votes = self._votes(moved)
        return warp if shift > _LEAST_SHIFT and votes >= max(2, self._votes(still)) else None

    def _votes(self, chosen: Mask) -> float:
        return float(
            self._weights[chosen][np.unique(self._voters[chosen], return_index=True)[1]].sum()
        )


def _levelled(picture: Picture) -> NDArray[np.uint8]:
    """Local contrast alone, so that a change of light does not look like motion."""
    grey = np.log(cv2.cvtColor(picture.small, cv2.COLOR_BGR2GRAY) + np.float32(20))
    detail = cv2.GaussianBlur(grey, (3, 3), 0.8) - cv2.blur(grey, (15, 15))
    return np.clip(128 + 128 * detail, 0, 255).astype(np.uint8)


def warped_box(box: Box, warp: Warp, image_shape: tuple[int, ...], shape: tuple[int, ...]) -> Box:
    """Move a box of the image as the view has moved, keeping it whole and within the image."""
    scale = image_shape[1] / shape[1]
    centre = np.add(box[:2], box[2:]) / 2 / scale
    shift = (warp[:, :2] @ centre + warp[:, 2] - centre) * scale
    room = (np.negative(box[:2]), np.subtract(image_shape[1::-1], box[2:]))
    return masks.shifted(box, *np.clip(shift.round(), *room).astype(int).tolist())
