"""Describe a silhouette, whatever its position, size and rotation.

Every part is a histogram along the outline, so a nick in the mask moves it only a little.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Vector
from colour_learner.vision.features.histograms import rooted, votes
from colour_learner.vision.samples import Mask

Curve = NDArray[np.complex128]

_POINTS = 128
_BEND_REACHES = (3, 6, 12, 24)
"""Curvature is measured over this many points to each side: from a corner up to a whole side."""
_BEND_WEIGHT, _SPOKE_WEIGHT = 0.75, 0.5
"""The weights of those parts, beside 1 for the chords, which a ragged mask disturbs least."""


def describe_outline(mask: Mask) -> Vector:
    """Measure the outline's bends, chords and spokes, and the share of it that is holes."""
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    contour = max(contours, key=cv2.contourArea)
    curve = _even_curve(contour[:, 0] @ np.array([1, 1j]))
    heading = np.roll(curve, 2) - np.roll(curve, -2)
    filled = cv2.drawContours(np.zeros(mask.shape, np.uint8), [contour], 0, [1], cv2.FILLED)
    hollow = 1 - mask[filled > 0].mean()
    return np.concatenate(
        [
            _BEND_WEIGHT * _bends(curve),
            _chords(curve[::2], heading[::2]),
            _SPOKE_WEIGHT * _spokes(curve, heading),
            rooted(np.array(hollow), 0.02),
        ]
    )


def _even_curve(pixels: Curve) -> Curve:
    """Resample the outline evenly, centre it, and scale it to a mean square radius of 1."""
    # Pixel steps would make a slanting edge longer than a level one.
    smooth = (pixels + np.roll(pixels, 1) + np.roll(pixels, -1)) / 3
    closed = np.append(smooth, smooth[0])
    along = np.append(0, np.cumsum(np.abs(np.diff(closed))))
    curve = np.interp(np.linspace(0, along[-1], _POINTS, endpoint=False), along, closed)
    return (curve - curve.mean()) / (curve.std() + 1e-6)


def _bends(curve: Curve) -> Vector:
    """Histogram the curvature at several scales: corners, arcs, straight sides and dents."""
    angles = (
        np.angle((np.roll(curve, reach) - curve) * np.conj(curve - np.roll(curve, -reach)))
        for reach in _BEND_REACHES
    )
    return rooted(np.stack([votes(angle, -1.2, 2.8, 11).mean(axis=1) for angle in angles]), 0.005)


def _chords(curve: Curve, heading: Curve) -> Vector:
    """Histogram every two points' distance against the angle between their edges."""
    lengths = votes(np.abs(curve[:, None] - curve), 0, 3, 7)
    angles = votes(np.abs(np.angle(heading[:, None] * np.conj(heading))), 0, np.pi, 5)
    return rooted(lengths @ angles.T / len(curve) ** 2, 0.0005)


def _spokes(curve: Curve, heading: Curve) -> Vector:
    """Histogram each point's radius against the angle between that radius and its normal."""
    lengths = votes(np.abs(curve), 0.4, 1.6, 7)
    slants = votes(np.abs(np.angle(-1j * heading * np.conj(curve))), 0, 1.35, 4)
    return rooted(lengths @ slants.T / len(curve), 0.001)
