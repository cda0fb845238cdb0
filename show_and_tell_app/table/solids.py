"""The table's solids, and where rays meet them.

A solid is a union of convex parts. It stands on z = 0, about one unit in radius.
"""

from dataclasses import dataclass
from math import cos, radians, sin

import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Point

Floats = NDArray[np.float32]
Plane = tuple[float, float, float, float]
"""The inside is where a x + b y + c z <= d."""

MISS = 1e6
"""The distance along a ray that hits nothing."""
_FLOOR: Plane = (0, 0, -1, 0)


@dataclass(frozen=True)
class Quadric:
    """The inside is where x² + y² + taper (z - centre)² <= girth."""

    taper: float
    centre: float
    girth: float


@dataclass(frozen=True)
class ConvexPart:
    planes: tuple[Plane, ...]
    quadric: Quadric | None = None


@dataclass(frozen=True)
class Solid:
    parts: tuple[ConvexPart, ...]
    radius: float
    height: float


def _prism(corners: list[tuple[float, float]], height: float) -> ConvexPart:
    """Make an upright prism from corners that go anticlockwise."""
    sides = [
        (y1 - y0, x0 - x1, 0.0, x0 * y1 - x1 * y0)
        for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True)
    ]
    return ConvexPart((*sides, _FLOOR, (0, 0, 1, height)))


def _block(x: float, y: float, height: float) -> Solid:
    return Solid((_prism([(x, y), (-x, y), (-x, -y), (x, -y)], height),), np.hypot(x, y), height)


def _round(quadric: Quadric, radius: float, height: float) -> Solid:
    return Solid((ConvexPart((_FLOOR, (0, 0, 1, height)), quadric),), radius, height)


def _star(radius: float, height: float) -> Solid:
    def corner(degrees: float, reach: float) -> tuple[float, float]:
        return reach * cos(radians(degrees)), reach * sin(radians(degrees))

    # Each triangle joins two tips to the notch opposite them; three cover the star.
    triangles = [
        [corner(tip, radius), corner(tip + 144, radius), corner(tip + 252, 0.382 * radius)]
        for tip in (0, 72, 144)
    ]
    return Solid(tuple(_prism(corners, height) for corners in triangles), radius, height)


def _pyramid(half: float, height: float) -> Solid:
    sides = [(x / half, y / half, 1 / height, 1.0) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    return Solid((ConvexPart((*sides, _FLOOR)),), half * 2**0.5, height)


SOLIDS = {
    "cube": _block(0.78, 0.78, 1.56),
    "ball": _round(Quadric(1, 1, 1), 1, 2),
    "cylinder": _round(Quadric(0, 0, 0.62**2), 0.62, 2.4),
    "cone": _round(Quadric(-((0.9 / 2.5) ** 2), 2.5, 0), 0.9, 2.5),
    "star": _star(1.35, 0.32),
    "pyramid": _pyramid(0.95, 1.5),
    "bar": _block(1.5, 0.3, 0.5),
    "disc": _round(Quadric(0, 0, 1.2**2), 1.2, 0.3),
}


def distance_to(solid: Solid, origin: Floats, rays: Floats) -> Floats:
    """Return how far along each ray the solid begins, or MISS. Inputs have x, y and z as rows."""
    return np.minimum.reduce([_entry(part, origin, rays) for part in solid.parts])


def _entry(part: ConvexPart, origin: Floats, rays: Floats) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        planes = np.array(part.planes, np.float32)
        closing = planes[:, :3] @ rays
        crossing = (planes[:, 3:] - planes[:, :3] @ origin) / closing
        entering = closing < 0
        near = np.where(entering, crossing, np.float32(0)).max(axis=0)
        far = np.where(entering, np.float32(MISS), crossing).min(axis=0)
        if part.quadric is not None:
            near, far = _clip(part.quadric, origin, rays, near, far)
    return np.where(near < far, near, np.float32(MISS))


def _clip(
    quadric: Quadric, origin: Floats, rays: Floats, near: Floats, far: Floats
) -> tuple[Floats, Floats]:
    (x, y, z), (dx, dy, dz) = origin, rays
    z = z - quadric.centre
    a = dx * dx + dy * dy + quadric.taper * dz * dz
    b = x * dx + y * dy + quadric.taper * z * dz
    root = np.sqrt(b * b - a * (x * x + y * y + quadric.taper * z * z - quadric.girth))
    enter, leave = (-b - root) / a, (-b + root) / a
    # A ray steeper than a cone's side meets both of its halves, and stays inside the lower one.
    enter = np.where((a < 0) & (dz > 0), np.float32(0), enter)
    leave = np.where((a < 0) & (dz < 0), np.float32(MISS), leave)
    return np.maximum(near, enter), np.minimum(far, leave)


def normals_at(solid: Solid, points: Floats) -> Floats:
    """Return unit normals. Faces blend where they meet, which looks like a slightly worn edge."""
    normals = np.zeros_like(points)
    for part in solid.parts:
        planes = np.array(part.planes, np.float32)
        planes /= np.linalg.norm(planes[:, :3], axis=1, keepdims=True)
        outside = planes[:, :3] @ points - planes[:, 3:]
        on_part = outside.max(axis=0) < 1e-3
        wear = 0.05 if len(solid.parts) == 1 else 1e-3
        normals += planes[:, :3].T @ (np.maximum(1 + outside / wear, 0) * on_part)
        if (quadric := part.quadric) is not None:
            slope = np.stack([*points[:2], quadric.taper * (points[2] - quadric.centre)])
            length = np.sqrt((slope * slope).sum(axis=0)) + 1e-6
            level = (slope[:2] ** 2).sum(axis=0) + slope[2] * (points[2] - quadric.centre)
            gap = (level - quadric.girth) / (2 * length)
            normals = normals * (quadric.taper <= 0)
            normals += slope / length * np.maximum(1 + gap / wear, 0)
    return normals / (np.sqrt((normals * normals).sum(axis=0)) + 1e-6)


def bounding_corners(solid: Solid) -> list[Point]:
    """List the corners of an octagonal prism that holds the solid."""
    reach = solid.radius / cos(radians(22.5))
    return [
        (reach * cos(radians(degrees)), reach * sin(radians(degrees)), z)
        for degrees in range(0, 360, 45)
        for z in (0, solid.height)
    ]
