"""Draw things on the table by casting rays, but only near them and their shadows."""

from collections.abc import Sequence
from functools import cache
from math import cos, radians, sin

import cv2
import numpy as np

from colour_learner.values import Box
from colour_learner.vision.samples import Image, Mask
from show_and_tell_app.table.patterns import PATTERNS
from show_and_tell_app.table.scene import HEIGHT, WIDTH, Light, Rgb, Setting, TableCamera, Thing
from show_and_tell_app.table.solids import (
    MISS,
    SOLIDS,
    Floats,
    bounding_corners,
    distance_to,
    normals_at,
)

GAMMA = 2.2
RAYS_PER_PIXEL = 1.5
"""Along each axis. More than one smooths the edges; soft shadows need fewer."""
SHADOW_RAYS_PER_PIXEL = 1 / 3
SHADOW_MARGIN = 18
_NOISE_OFFSETS = 1 << 16


def render(
    things: Sequence[Thing], setting: Setting, random: np.random.Generator
) -> tuple[Image, list[Mask]]:
    """Return the picture, and the pixels in which each thing can be seen."""
    camera = TableCamera(setting.pitch)
    image = _surface(setting)
    placed = [_Placed(thing, camera, setting.light) for thing in things]
    for thing in placed:
        thing.cast_shadow(image)
    owner = np.zeros((HEIGHT, WIDTH), np.uint8)
    for index in sorted(range(len(things)), key=lambda index: things[index].place[1]):
        placed[index].draw(image, owner, index + 1)
    start = int(random.integers(_NOISE_OFFSETS))
    noise = _noise()[start : start + image.size].reshape(image.shape)
    gain = setting.noise / 32
    image = cv2.addWeighted(image, 1, noise, gain, -128 * gain)
    return image, [owner == index + 1 for index in range(len(things))]


@cache
def _noise() -> Image:
    """Draw sensor noise once. Fresh noise would take longer than the rest, so each picture takes a
    slice.
    """
    normal = np.random.default_rng(0).standard_normal(HEIGHT * WIDTH * 3 + _NOISE_OFFSETS)
    return np.clip(128.5 + 32 * normal, 0, 255).astype(np.uint8)


def _linear(paint: Rgb) -> Floats:
    return ((np.array(paint[::-1]) / 255) ** GAMMA).astype(np.float32)


def _surface(setting: Setting) -> Image:
    """Draw the empty table: a pool of light, and wood grain in perspective."""
    y, x = np.mgrid[-1:1:12j, -1:1:16j]
    towards = setting.light.direction
    pool = 1 - 0.07 * ((x - 0.5 * towards[0]) ** 2 + (y + 0.5 * towards[1]) ** 2)
    lit = 255 * (pool[..., None] * _linear(setting.surface) * setting.light.gains) ** (1 / GAMMA)
    plain = cv2.resize(np.clip(lit, 0, 255).astype(np.uint8), (WIDTH, HEIGHT))
    random = np.random.default_rng(setting.grain_seed)
    streaks = (128 + 3 * setting.grain * random.standard_normal((200, 7))).astype(np.uint8)
    corners = np.array([[0, 0], [6, 0], [6, 199], [0, 199]], np.float32)
    seen = np.array(
        [[-60, -90], [WIDTH + 60, -20], [WIDTH + 260, HEIGHT + 110], [-260, HEIGHT]], np.float32
    )
    grain = cv2.warpPerspective(
        streaks,
        cv2.getPerspectiveTransform(corners, seen),
        (WIDTH, HEIGHT),
        borderMode=cv2.BORDER_REFLECT,
    )
    return cv2.addWeighted(plain, 1, cv2.cvtColor(grain, cv2.COLOR_GRAY2BGR), 1, -128)


def _lacquer_glints(points: Floats, normals: Floats, halfway: Floats) -> Floats:
    """Compute the lamp's sharp reflections in a coat whose ripples tilt it here and there."""
    rippled = normals + 0.7 * np.sin(8 * points[[1, 2, 0]] + 5 * points[[2, 0, 1]])
    facing = (rippled * halfway).sum(axis=0) / np.sqrt((rippled * rippled).sum(axis=0))
    return np.maximum(facing, 0.5) ** 60


class _Placed:
    """A thing before the camera. Rays are taken into the solid's own frame."""

    def __init__(self, thing: Thing, camera: TableCamera, light: Light) -> None:
        self._thing, self._camera, self._light = thing, camera, light
        self._solid = SOLIDS[thing.shape]
        c, s = cos(radians(thing.turn)), sin(radians(thing.turn))
        self._to_solid = np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]], np.float32)
        x, y = np.array(thing.place, np.float32)[:, None]
        self._foot = camera.on_table(camera.rays(x, y))
        corners = np.array(bounding_corners(self._solid), np.float32).T
        self._corners = self._foot + thing.size * corners

    def cast_shadow(self, image: Image) -> None:
        """Darken the table where the thing hides the lamp or the sky."""
        towards = self._light.direction[:, None]
        fallen = self._corners - towards * (self._corners[2] / towards[2])
        if (box := self._window(fallen, SHADOW_MARGIN)) is None:
            return
        rays, grid = self._rays(box, SHADOW_RAYS_PER_PIXEL)
        ground = self._local(self._camera.on_table(rays)) - np.array([[0], [0], [0.01]], np.float32)

        def hidden_from(direction: Floats, softness: float) -> Floats:
            hidden = distance_to(self._solid, ground, self._to_solid @ direction) < MISS
            return cv2.GaussianBlur(hidden.reshape(grid).astype(np.float32), (0, 0), softness)

        sky = np.array([[0.001], [0.001], [1]], np.float32)
        shade = (1 - 0.24 * hidden_from(towards, 1.3)) * (1 - 0.2 * hidden_from(sky, 1.8))
        x0, y0, x1, y1 = box
        window = image[y0:y1, x0:x1]
        shade = cv2.cvtColor(cv2.resize(shade, (x1 - x0, y1 - y0)), cv2.COLOR_GRAY2BGR)
        window[:] = cv2.multiply(window, shade, dtype=cv2.CV_8U)

    def draw(self, image: Image, owner: Image, number: int) -> None:
        if (box := self._window(self._corners, 1)) is None:
            return
        rays, grid = self._rays(box, RAYS_PER_PIXEL)
        eye, rays = self._local(self._camera.position), self._to_solid @ rays
        distance = distance_to(self._solid, eye, rays)
        hit = np.flatnonzero(distance < MISS)
        rays = rays.take(hit, axis=1)
        layers = np.zeros((4, distance.size), np.float32)
        layers[:3, hit] = self._shade(eye + rays * distance[hit], rays)
        layers[3, hit] = 1
        x0, y0, x1, y1 = box
        fine = cv2.GaussianBlur(cv2.merge(list(layers.reshape(4, *grid))), (3, 3), 0.7)
        drawn = cv2.resize(fine, (x1 - x0, y1 - y0))
        window, cover = image[y0:y1, x0:x1], drawn[..., 3]
        window[:] = window * (1 - cover[..., None]) + drawn[..., :3] + 0.5
        owner[y0:y1, x0:x1][cover >= 0.5] = number

    def _shade(self, points: Floats, rays: Floats) -> Floats:
        """Shade surface points with ambient, diffuse and Blinn-Phong terms."""
        normals = normals_at(self._solid, points)
        towards = self._to_solid @ self._light.direction
        halfway = towards[:, None] - rays / np.sqrt((rays * rays).sum(axis=0))
        halfway /= np.sqrt((halfway * halfway).sum(axis=0))
        facing = np.maximum((normals * halfway).sum(axis=0), 0.5)
        highlight = self._thing.gloss * facing**60
        ambient = (0.3 + 0.08 * normals[2]) * np.minimum(0.8 + 0.4 * points[2], 1)
        diffuse = ambient + 0.8 * np.maximum(towards @ normals, 0)
        # A broad highlight would bleach a whole flat face, so only curved ones get it.
        curved = self._solid.parts[0].quadric is not None
        highlight *= curved * (normals[2] < 0.99)
        if self._thing.gloss > 1:
            highlight = self._thing.gloss * _lacquer_glints(points, normals, halfway)
        paint = _linear(self._thing.paint)[:, None]
        if self._thing.pattern:
            second = PATTERNS[self._thing.pattern](points / self._solid.height)
            paint = np.where(second, _linear(self._thing.second_paint)[:, None], paint)
        linear = paint * diffuse + highlight
        levels = 255 * np.clip(linear * self._light.gains[:, None], 0, 1) ** (1 / GAMMA)
        return np.asarray(levels, np.float32)

    def _local(self, points: Floats) -> Floats:
        return (self._to_solid @ (points - self._foot) / self._thing.size).astype(np.float32)

    def _window(self, points: Floats, margin: int) -> Box | None:
        pixels = self._camera.project(points)
        x0, y0 = np.maximum(pixels.min(axis=1) - margin, 0).astype(int).tolist()
        x1, y1 = np.minimum(pixels.max(axis=1) + margin + 1, (WIDTH, HEIGHT)).astype(int).tolist()
        return (x0, y0, x1, y1) if x1 - x0 > 3 and y1 - y0 > 3 else None

    def _rays(self, box: Box, per_pixel: float) -> tuple[Floats, tuple[int, int]]:
        def centres(start: int, stop: int) -> Floats:
            count = round((stop - start) * per_pixel)
            return start + (np.arange(count, dtype=np.float32) + 0.5) * ((stop - start) / count)

        x, y = centres(box[0], box[2]), centres(box[1], box[3])
        return self._camera.rays(x, y), (len(y), len(x))
