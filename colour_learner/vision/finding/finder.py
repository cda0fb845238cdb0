"""Find the objects in one picture."""

import cv2
import numpy as np

from colour_learner.vision.finding.barrier import residual, to_planes
from colour_learner.vision.samples import Image, Region


def find_objects(image: Image) -> list[Region]:
    height, width = image.shape[:2]
    scale = min(1, 160 / max(height, width))
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    planes = to_planes(cv2.resize(image, size, interpolation=cv2.INTER_AREA))
    border = np.ones(planes.shape[:2], bool)
    border[1:-1, 1:-1] = False
    left = residual(planes, border)
    salience = np.hypot(left[..., 1], left[..., 2]) + np.maximum(left[..., 0], -0.25 * left[..., 0])
    salience = cv2.resize(salience, (width, height))
    found = salience > max(0.1, 0.35 * salience.max())
    count, labels, stats, _ = cv2.connectedComponentsWithStats(found.astype(np.uint8))
    regions = []
    for label in sorted(range(1, count), key=lambda label: -stats[label, 4]):
        x, y, w, h, area = stats[label].tolist()
        if area > 0.0008 * height * width:
            regions.append(Region((x, y, x + w, y + h), labels[y : y + h, x : x + w] == label))
    return regions
