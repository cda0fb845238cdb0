"""Seeded objects and lights for the Gazebo table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from show_and_tell_app.components.simulated_tutor import Exhibit, Syllabus
from show_and_tell_app.table.table import COLOURS, PAINTS

TABLE_HEIGHT = 0.75
"""Metres, as in worlds/table.sdf."""
# For an object of this size: its geometry, and its height as a share of the size.
_SOLIDS = {
    "cube": ("<box><size>{size} {size} {size}</size></box>", 1.0),
    "ball": ("<sphere><radius>{half}</radius></sphere>", 1.0),
    "cylinder": ("<cylinder><radius>{third}</radius><length>{height}</length></cylinder>", 1.4),
    "cone": ("<cone><radius>{half}</radius><length>{height}</length></cone>", 1.4),
}

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Lamp:
    colour: Triple
    direction: Triple


@dataclass(frozen=True)
class Prop:
    """One object on the table, with the lamp under which it is shown."""

    shape: str
    paint: Triple
    size: float
    x: float
    y: float
    turn: float
    lamp: Lamp

    @property
    def centre(self) -> Triple:
        return self.x, self.y, TABLE_HEIGHT + self._height / 2

    def sdf(self, name: str) -> str:
        geometry = _SOLIDS[self.shape][0].format(
            size=self.size, half=self.size / 2, third=self.size / 3, height=self._height
        )
        return model_sdf(name, geometry, self.centre, self.turn, self.paint)

    @property
    def _height(self) -> float:
        return self.size * _SOLIDS[self.shape][1]


def model_sdf(name: str, geometry: str, centre: Triple, yaw: float, paint: Triple) -> str:
    colour = "{} {} {} 1".format(*paint)
    return (
        f"<sdf version='1.10'><model name='{name}'><static>true</static>"
        "<pose>{} {} {} 0 0 {}</pose>".format(*centre, yaw)
        + f"<link name='body'><visual name='body'><geometry>{geometry}</geometry><material>"
        f"<ambient>{colour}</ambient><diffuse>{colour}</diffuse>"
        "<specular>0.2 0.2 0.2 1</specular></material></visual></link></model></sdf>"
    )


def deal_props(seed: int) -> Iterator[Exhibit[Prop]]:
    random = Random(seed)
    uniform = random.uniform
    while True:
        colour, shape = random.choice(COLOURS), random.choice(list(_SOLIDS))
        # Gazebo's materials are linear, and the paints are sRGB.
        red, green, blue = ((uniform(0.93, 1.03) * part / 255) ** 2.2 for part in PAINTS[colour])
        brightness, warmth, bearing = uniform(0.65, 0.9), uniform(-0.1, 0.1), uniform(-1.2, 1.2)
        lamp = Lamp(
            (brightness * (1 + warmth), brightness, brightness * (1 - warmth)),
            (0.55 * math.cos(bearing), 0.55 * math.sin(bearing), -0.8),
        )
        place = uniform(-0.05, 0.07), uniform(-0.1, 0.1), uniform(0, math.tau)
        prop = Prop(shape, (red, green, blue), uniform(0.06, 0.085), *place, lamp)
        yield Exhibit(prop, {"colour": colour, "shape": shape})


def prop_syllabus(seed: int) -> Syllabus[Prop]:
    props = deal_props(seed)
    return Syllabus(props, props, {"colour": COLOURS, "shape": list(_SOLIDS)})
