"""Deal out pictures of the table. The same seed and calls give the same pictures."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from colour_learner.errors import Refusal
from colour_learner.values import Box
from colour_learner.vision.detection.masks import bounds
from colour_learner.vision.samples import Image, Mask, Region
from show_and_tell_app.table.render import render
from show_and_tell_app.table.scene import Light, Rgb, Setting, Thing
from show_and_tell_app.table.solids import SOLIDS

PAINTS: Mapping[str, Rgb] = {
    "red": (205, 38, 42),
    "orange": (240, 128, 28),
    "yellow": (238, 210, 44),
    "green": (48, 165, 76),
    "blue": (42, 102, 215),
    "purple": (142, 62, 186),
    "pink": (245, 130, 180),
    "turquoise": (40, 195, 195),
}
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
SHAPES = ("cube", "ball", "cylinder", "cone", "star")
"""What the table deals. The other PAINTS and SOLIDS come only when asked for, so they are new."""

SURFACES: tuple[Rgb, ...] = ((214, 212, 208), (208, 196, 178), (186, 192, 198), (190, 178, 164))
PLACES = ((320, 190), (130, 200), (510, 200), (320, 400), (115, 390), (525, 390))
"""Where several things stand without hiding each other."""


@dataclass(frozen=True)
class Shown:
    """One thing in a picture."""

    image: Image
    truth: Mapping[str, str]
    """The word for each attribute."""
    box: Box
    mask: Mask
    """The size of the image."""

    @property
    def region(self) -> Region:
        x0, y0, x1, y1 = self.box
        return Region(self.box, self.mask[y0:y1, x0:x1])


@dataclass(frozen=True)
class TablePicture:
    image: Image
    objects: tuple[Shown, ...]
    """In the order that the things were given."""


class Table:
    """Renders things on the table. Whatever a call leaves out is chosen at random."""

    def __init__(self, seed: int = 0) -> None:
        self._random = np.random.default_rng(seed)

    def next(
        self,
        colour: str | None = None,
        shape: str | None = None,
        light: Light | None = None,
        place: tuple[float, float] | None = None,
    ) -> Shown:
        """Render one thing."""
        return self.picture([self.thing(colour, shape, place)], self.setting(light)).objects[0]

    def several(self, count: int) -> TablePicture:
        """Render things that stand apart, no two alike in both colour and shape."""
        if not 0 <= count <= len(PLACES):
            raise Refusal(f"the table has room for 0 to {len(PLACES)} things, not {count}")
        kinds = [(colour, shape) for colour in COLOURS for shape in SHAPES]
        things = [
            self.thing(kinds[kind][0], kinds[kind][1], place)
            for kind, place in zip(self._random.permutation(len(kinds)), PLACES, strict=False)
        ]
        return self.picture([replace(thing, size=0.72 * thing.size) for thing in things[:count]])

    def picture(self, things: Sequence[Thing], setting: Setting | None = None) -> TablePicture:
        """Render any arrangement, or the empty table, with fresh sensor noise."""
        image, masks = render(things, setting or self.setting(), self._random)
        objects = []
        for thing, mask in zip(things, masks, strict=True):
            truth = {"colour": thing.colour, "shape": thing.shape}
            objects.append(Shown(image, truth, bounds(mask), mask))
        return TablePicture(image, tuple(objects))

    def thing(
        self,
        colour: str | None = None,
        shape: str | None = None,
        place: tuple[float, float] | None = None,
    ) -> Thing:
        uniform = self._random.uniform
        colour = self._choose(colour, COLOURS, PAINTS)
        red, green, blue = np.clip(
            np.multiply(PAINTS[colour], uniform(0.9, 1.04)) + uniform(-7, 7, 3), 0, 255
        )
        return Thing(
            colour,
            self._choose(shape, SHAPES, SOLIDS),
            paint=(red, green, blue),
            place=place or (uniform(220, 420), uniform(250, 340)),
            size=uniform(0.85, 1.15),
            turn=uniform(0, 360),
            gloss=uniform(0.1, 0.45),
        )

    def setting(self, light: Light | None = None) -> Setting:
        uniform = self._random.uniform
        side = (-1, 1)[self._random.integers(2)]
        return Setting(
            light
            or Light(
                side * uniform(30, 75), uniform(48, 64), uniform(-0.3, 0.3), uniform(0.8, 1.1)
            ),
            surface=SURFACES[self._random.integers(len(SURFACES))],
            grain=uniform(0.2, 1),
            grain_seed=int(self._random.integers(1 << 30)),
            pitch=uniform(32, 40),
            noise=uniform(1, 2.5),
        )

    def _choose(self, word: str | None, dealt: Sequence[str], known: Collection[str]) -> str:
        if word is None:
            return dealt[int(self._random.integers(len(dealt)))]
        if word not in known:
            raise Refusal(f"the table has nothing {word!r}; it has {', '.join(known)}")
        return word
