"""SIFT keypoints (Lowe, 2004) of the print on an object, and how well two objects' agree."""

from pathlib import Path

import cv2
import numpy as np

from colour_learner.values import Vector
from colour_learner.vision.features.registry import Measure
from colour_learner.vision.samples import Patch

VERSION = 1
OPTIONS = {"pooled": False, "bulky": True}

_SIDE = 160
"""Every crop is scaled to this longer side, so that one tolerance serves all."""
MOST_KEYPOINTS = 250
_CONTRAST = 0.02
"""Half of OpenCV's default threshold, since small crops are blurred."""
_COLUMNS = 2 + 128
_RATIO = 0.85
"""Lowe's ratio test: a match must lie within this share of the next best's distance."""
_TOLERANCE = 4.0
"""Pixels by which a match may miss the homography."""
_FEWEST = 6
"""Any four matches fit a homography, so fewer than this prove nothing."""


def load(models: Path) -> Measure:
    return describe_keypoints


def describe_keypoints(patch: Patch) -> Vector:
    """List each keypoint's x, y and RootSIFT descriptor, end to end. A plain object has few."""
    scale = _SIDE / max(patch.mask.shape)
    size = [max(1, round(length * scale)) for length in patch.mask.shape[::-1]]
    grey = cv2.cvtColor(patch.crop, cv2.COLOR_BGR2GRAY)
    grey[~patch.mask] = grey[patch.mask].mean()
    grey = cv2.resize(
        cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX), size, interpolation=cv2.INTER_CUBIC
    )
    inner = cv2.erode(cv2.resize(patch.mask.astype(np.uint8), size), np.ones((5, 5), np.uint8))
    points, descriptors = cv2.SIFT.create(MOST_KEYPOINTS, 3, _CONTRAST).detectAndCompute(
        grey, inner
    )
    if not points:
        return np.zeros(0, np.float32)
    rooted = np.sqrt(descriptors / np.maximum(descriptors.sum(axis=1, keepdims=True), 1))
    return np.hstack([np.array([point.pt for point in points], np.float32), rooted]).ravel()


def count_keypoints(keypoints: Vector) -> int:
    return len(keypoints) // _COLUMNS


def count_matches(first: Vector, second: Vector) -> int:
    """Count the keypoints that match and fit one homography, as those of one printed face do."""
    ours, theirs = first.reshape(-1, _COLUMNS), second.reshape(-1, _COLUMNS)
    if min(len(ours), len(theirs)) < _FEWEST:
        return 0
    distances = 2 - 2 * ours[:, 2:] @ theirs[:, 2:].T
    best, rows = distances.argmin(axis=1), np.arange(len(ours))
    nearest, next_nearest = np.partition(distances, 1, axis=1)[:, :2].T
    good = (nearest < _RATIO**2 * next_nearest) & (distances.argmin(axis=0)[best] == rows)
    if good.sum() < _FEWEST:
        return 0
    _, inliers = cv2.findHomography(
        ours[good, :2], theirs[best[good], :2], cv2.RANSAC, _TOLERANCE, maxIters=200
    )
    return 0 if inliers is None else int(inliers.sum())
