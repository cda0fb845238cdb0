"""The default shape feature."""

from pathlib import Path

import cv2
import numpy as np

from colour_learner.values import Vector
from colour_learner.vision.features import Measure
from colour_learner.vision.samples import Patch

VERSION = 1


def load(models: Path) -> Measure:
    return outline


def outline(patch: Patch) -> Vector:
    contours, _ = cv2.findContours(
        patch.mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    points = max(contours, key=cv2.contourArea)[:, 0] @ np.array([1, 1j])
    along = np.cumsum(np.abs(points - np.roll(points, 1))) + 1e-6
    even = np.interp(np.linspace(0, along[-1], 128, endpoint=False), along, points)
    spectrum = np.abs(np.fft.fft(even))
    orders = np.r_[1:11, -11:-1]
    return (5 * spectrum[orders] * np.abs(orders) / (spectrum[-1] + 1e-6)).astype(np.float32)
