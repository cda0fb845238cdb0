"""What a picture of the table is made from: the things, the light, the surface and the camera."""

from dataclasses import dataclass
from math import cos, radians, sin

import numpy as np

from show_and_tell_app.table.solids import Floats

WIDTH, HEIGHT = 640, 480
FOCAL_LENGTH = 900.0
CAMERA_DISTANCE = 16.0

Rgb = tuple[float, float, float]
"""sRGB, from 0 to 255."""


@dataclass(frozen=True)
class Thing:
    """One solid on the table, with its true words."""

    colour: str
    shape: str
    paint: Rgb
    place: tuple[float, float]
    """The pixel that it stands on."""
    size: float = 1.0
    """At 1 a ball is about 115 pixels across."""
    turn: float = 0.0
    """Degrees about the vertical."""
    gloss: float = 0.3
    """Above 1 it is lacquered, and even its flat faces glint."""
    pattern: str = ""
    """Where `second_paint` goes: one of `patterns.PATTERNS`, or nowhere."""
    second_paint: Rgb = (245, 245, 245)


@dataclass(frozen=True)
class Light:
    azimuth: float = 50.0
    """Degrees round the table from behind the camera, to its right."""
    elevation: float = 55.0
    warmth: float = 0.0
    """From -1, blue daylight, to 1, a tungsten bulb."""
    brightness: float = 1.0

    @property
    def direction(self) -> Floats:
        """Towards the light."""
        around, up = radians(self.azimuth), radians(self.elevation)
        return np.array([sin(around) * cos(up), -cos(around) * cos(up), sin(up)], np.float32)

    @property
    def gains(self) -> Floats:
        """Linear, in BGR order."""
        tint = np.exp(self.warmth * np.array([-0.45, 0.0, 0.25]))
        return (self.brightness * tint).astype(np.float32)


@dataclass(frozen=True)
class Setting:
    """Everything in a picture but the things.

    Keep it between pictures to film with a still camera.
    """

    light: Light = Light()
    surface: Rgb = (205, 200, 192)
    grain: float = 0.5
    """From 0, plain, to 1, clearly wooden."""
    grain_seed: int = 0
    pitch: float = 35.0
    """Degrees by which the camera looks down."""
    noise: float = 2.0
    """The sensor's standard deviation, in grey levels."""


class TableCamera:
    """A pinhole that looks at the middle of the table, where z = 0."""

    def __init__(self, pitch: float) -> None:
        down, level = sin(radians(pitch)), cos(radians(pitch))
        self._axes = np.array([[1, 0, 0], [0, -down, -level], [0, level, -down]], np.float32)
        self.position: Floats = -CAMERA_DISTANCE * self._axes[2, :, None]

    def rays(self, x: Floats, y: Floats) -> Floats:
        """Return a ray, as a column, for each pixel of the grid with these columns and rows."""
        right, down, ahead = self._axes[:, :, None, None]
        across = right * ((x - WIDTH / 2) / FOCAL_LENGTH) + ahead
        return (across + down * ((y[:, None] - HEIGHT / 2) / FOCAL_LENGTH)).reshape(3, -1)

    def on_table(self, rays: Floats) -> Floats:
        return self.position - rays * (self.position[2] / np.minimum(rays[2], -1e-3))

    def project(self, points: Floats) -> Floats:
        x, y, depth = self._axes @ (points - self.position)
        return np.stack([x, y]) / depth * FOCAL_LENGTH + np.array(
            [[WIDTH / 2], [HEIGHT / 2]], np.float32
        )
