"""Line up two small pictures from a camera that has shaken or drifted between them."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import Picture
from colour_learner.vision.samples import Mask

Warp = NDArray[np.float64]
"""The 2 by 3 matrix that takes a point of the small picture to where it is now."""

_LEAST_CORNERS = 4
_LEAST_SPREAD = 0.3
"""Of the picture. Corners that agree within less are those of one object that has moved."""
_LEAST_GAIN = 0.85
"""The mismatch after lining up, as a share of that before, under which the camera has moved."""
_LARGE_MISMATCH = 24
"""Levels. More is a thing that has come or gone, and says nothing of the camera."""


def register(earlier: Picture, later: Picture) -> Warp | None:
    """Return how the view has moved, or None if the pictures fit best as they are."""
    if earlier.is_tiny:
        return None
    before, after = levelled(earlier), levelled(later)
    corners = cv2.goodFeaturesToTrack(before, 60, 0.03, 6)
    if corners is None or len(corners) < _LEAST_CORNERS:
        return None
    moved, found, _ = cv2.calcOpticalFlowPyrLK(before, after, corners, None, winSize=(11, 11))
    if found.sum() < _LEAST_CORNERS:
        return None
    corners, moved = corners[found == 1], moved[found == 1]
    warp, agree = cv2.estimateAffinePartial2D(corners, moved, ransacReprojThreshold=0.7)
    if warp is None or not agree.any():
        return None
    spread = np.ptp(corners[agree.ravel() == 1], axis=0).max() / max(earlier.shape)
    return warp if spread > _LEAST_SPREAD and fits_better(before, after, warp) else None


def fits_better(
    before: NDArray[np.uint8], after: NDArray[np.uint8], warp: Warp, left_out: Mask | None = None
) -> bool:
    """Whether two levelled pictures match better for a warp. They do not if only a thing moved."""
    unmoved = cv2.GaussianBlur(before, (3, 3), 0.5)  # Warping blurs as much.
    counted = None if left_out is None else masks.as_bytes(~left_out)
    mismatches = [
        cv2.mean(np.minimum(cv2.absdiff(view, after), _LARGE_MISMATCH), counted)[0]
        for view in (warped(before, warp), unmoved)
    ]
    return bool(mismatches[0] < _LEAST_GAIN * mismatches[1])


def warped(values: NDArray[Any], warp: Warp | None) -> NDArray[Any]:
    """A picture, map or mask as it lies after the view has moved."""
    if warp is None:
        return values
    size = values.shape[1::-1]
    if values.dtype == bool:
        return cv2.warpAffine(masks.as_bytes(values), warp, size, flags=cv2.INTER_NEAREST).view(
            bool
        )
    return cv2.warpAffine(values, warp, size, borderMode=cv2.BORDER_REPLICATE)


def warped_box(box: Box, warp: Warp, image_shape: tuple[int, ...], shape: tuple[int, ...]) -> Box:
    """Move a box of the image as the view has moved, keeping it whole and within the image."""
    scale = image_shape[1] / shape[1]
    centre = np.add(box[:2], box[2:]) / 2 / scale
    shift = (warp[:, :2] @ centre + warp[:, 2] - centre) * scale
    room = (np.negative(box[:2]), np.subtract(image_shape[1::-1], box[2:]))
    return masks.shifted(box, *np.clip(shift.round(), *room).astype(int).tolist())


def levelled(picture: Picture) -> NDArray[np.uint8]:
    """Local contrast alone, so that a change of light does not look like motion."""
    grey = np.log(cv2.cvtColor(picture.small, cv2.COLOR_BGR2GRAY) + np.float32(20))
    detail = cv2.GaussianBlur(grey, (3, 3), 0.8) - cv2.blur(grey, (15, 15))
    return np.clip(128 + 128 * detail, 0, 255).astype(np.uint8)
