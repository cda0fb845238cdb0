"""Fit the oriented box that stands on the support plane."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import OrientedBox, SceneObject
from colour_learner.vision.geometry.cones import fit_cone
from colour_learner.vision.geometry.plane import Plane, Points
from colour_learner.vision.geometry.transforms import level_axes, oriented_box

_DEPTH_SPREAD = 0.007
"""Metres over which noise spreads a face's points along the line of sight."""
_EDGE_SPREAD = 0.004
"""Metres by which an outline is ragged, in any direction."""
_FLAT_SHARE = 0.08
"""A side that holds this share of the points is a flat face."""
_THINNEST = 0.001
"""Metres. RViz refuses a box with a side of zero."""
_SILHOUETTE_SLACK = 0.005
"""Metres by which noise may push a mirrored point out of the silhouette."""
_HIDDEN_SHARE = 0.95
"""The share of mirrored points that must lie within the silhouette for a symmetric object."""
_ROUND_HIDDEN_SHARE = 0.8
"""The same for a deep back, where a small error in the axis makes a tip or a top stick out."""
_LEAST_BACK = 0.003
"""Metres. A shallower back than this is only noise."""
_CHECKED_POINTS = 300
"""About how many mirrored points are tested against the silhouette, to bound the time."""
_TOP_QUANTILE = 0.98
"""The quantile of height that marks an object's top, so that stray points do not."""
_TOP_THICKNESS = 0.006
"""Metres over which noise spreads a flat top's points."""
_TOP_SPAN = 0.8
"""A flat top spans at least this share of its object's length; a ball's cap spans less."""
_BLOCK_FILL = 0.86
"""A footprint that fills more of its rectangle than this has corners. A disc fills 0.79."""


def standing_box(points: Points, plane: Plane) -> OrientedBox:
    """Fit the smallest box on the plane that holds the points and the back that they imply."""
    level = level_axes(tuple(plane.normal.tolist())).T
    up = level[2]
    height = max(_THINNEST, _faces(points, up[None])[1, 0] + plane.offset)
    upright = points @ level.T + (0, 0, plane.offset)
    if cone := fit_cone(upright):
        centre = np.array([*cone.axis, cone.height / 2 - plane.offset]) @ level
        size = 2 * cone.radius, 2 * cone.radius, cone.height
        return oriented_box(tuple(centre.tolist()), level[0], up, size)
    back = _hidden_back(points, up)
    if len(back) and _is_block(upright):
        # A block's top restores its far edge. Its sides would only add their noise again.
        back = back[_on_top(upright)]
    whole = np.vstack([points, back])
    turn = np.radians(cv2.minAreaRect((whole @ level[:2].T).astype(np.float32))[2])
    sides = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) @ level[:2]
    low, high = _faces(whole, sides)
    extent = np.maximum(high - low, _THINNEST)
    centre = (low + high) / 2 @ sides + (height / 2 - plane.offset) * up
    size = float(extent.max()), float(extent.min()), float(height)
    return oriented_box(tuple(centre.tolist()), sides[extent.argmax()], up, size)


def _on_top(upright: NDArray[Any]) -> NDArray[np.bool_]:
    heights = upright[:, 2]
    return heights > float(np.quantile(heights, _TOP_QUANTILE)) - _TOP_THICKNESS


def _is_block(upright: NDArray[Any]) -> bool:
    """Say whether points, with z as their height, show a square-cornered thing's whole flat top."""
    footprint, on_top = upright[:, :2].astype(np.float32), _on_top(upright)
    sides, top_sides = (cv2.minAreaRect(part)[1] for part in (footprint, footprint[on_top]))
    area = cv2.contourArea(cv2.convexHull(footprint))
    return max(top_sides) > _TOP_SPAN * max(sides) and area > _BLOCK_FILL * sides[0] * sides[1]


def _hidden_back(points: Points, up: NDArray[Any]) -> NDArray[Any]:
    """Infer points on the far side of a ball or a bottle, which the camera cannot see.

    Most such things look the same after half a turn about an upright axis. So the points are turned
    about the farthest axis that keeps them within the silhouette. If there is no such axis, or it
    adds nothing, none are returned.
    """
    nothing = points[:0]
    hull = cv2.convexHull(points[:, :2] / points[:, 2:])[:, 0]
    sideways = np.cross(points.mean(axis=0), up)
    if len(hull) < 3 or not sideways.any():
        return nothing
    sideways /= np.linalg.norm(sideways)
    level = np.stack([sideways, np.cross(up, sideways)])
    away, flat = level[1], points @ level.T
    low, high = _faces(points, level)
    turned = points + (low + high - 2 * flat) @ level

    # Each side of the silhouette is a plane through the camera, with these outward normals.
    corners = np.insert(hull, 2, 1, axis=1).astype(np.float64)
    walls = np.cross(np.roll(corners, -1, axis=0), corners)
    walls /= np.linalg.norm(walls, axis=1, keepdims=True)
    outside, approach = turned[:: 1 + len(turned) // _CHECKED_POINTS] @ walls.T, walls @ away
    ahead = approach > 0
    room = (-outside[:, ahead] / approach[ahead]).min(axis=1, initial=high[1] - low[1])
    farthest = np.sort(room)[int(len(room) * (1 - _HIDDEN_SHARE))]
    width, depth = high - low
    # Noise makes the farthest axis too near, so a round footprint is preferred where it fits.
    round_shift = max(width - depth, farthest)
    round_share = _ROUND_HIDDEN_SHARE if round_shift > width / 4 else _HIDDEN_SHARE
    for shift, least_share in ((round_shift, round_share), (farthest, _HIDDEN_SHARE)):
        hidden = (outside + shift * approach).max(axis=1) < _SILHOUETTE_SLACK
        if shift >= _LEAST_BACK and hidden.mean() >= least_share:
            return turned + shift * away
    return nothing


def _faces(points: NDArray[Any], directions: NDArray[Any]) -> NDArray[np.float64]:
    """Find where the points end along each direction: a row of lower faces, and one of upper."""
    sight = points[len(points) // 2]
    spreads = _EDGE_SPREAD + _DEPTH_SPREAD * np.abs(directions @ sight) / np.linalg.norm(sight)
    rows = np.sort(directions @ points.T, axis=1)
    faces = [
        (-_upper_face(-row[::-1], spread), _upper_face(row, spread))
        for row, spread in zip(rows, spreads, strict=True)
    ]
    return np.array(faces).T


def _upper_face(ordered: NDArray[Any], spread: float) -> float:
    """Locate a face: at the median of its noisy points if flat, at the outermost if a tip."""
    count = len(ordered) - ordered.searchsorted(ordered[-1] - spread)
    flatness = min(1.0, count / len(ordered) / _FLAT_SHARE)
    return float(ordered[-1 - int(flatness * count / 2)])


def enclosing_box(thing: SceneObject) -> OrientedBox | None:
    """Fit a box along the frame's axes to an object's points, for when there is no plane."""
    if thing.surface is None or thing.surface.points is None:
        position, size = thing.position, thing.size
        return OrientedBox(position, (0, 0, 0, 1), size, 0) if position and size else None
    low, high = _faces(thing.surface.points, np.eye(3))
    size = np.maximum(high - low, _THINNEST)
    return OrientedBox(tuple(((low + high) / 2).tolist()), (0, 0, 0, 1), tuple(size.tolist()), 0)
