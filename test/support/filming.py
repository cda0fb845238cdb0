"""Draw scenes with known contents, and play them to a `Perception` as a camera would."""

from dataclasses import dataclass
from itertools import count

import cv2
import numpy as np

from colour_learner.vision.detection.contrast.still import ContrastDetector
from colour_learner.vision.images.frame import Frame

RED, GREEN, BLUE, YELLOW = (40, 40, 200), (70, 160, 50), (200, 100, 40), (40, 210, 230)
PINK, BROWN, ORANGE = (180, 130, 245), (30, 65, 115), (30, 130, 240)
SKINS = ((170, 195, 235), (105, 145, 200), (50, 70, 105))
PAPER = (205, 208, 210)
SIZE = (640, 480)


@dataclass(frozen=True)
class Thing:
    colour: tuple
    x: float
    y: float
    radius: float = 42
    corners: int = 48
    turn: float = 0.0
    shadow: bool = True

    def mask(self, shape=SIZE[::-1], offset=0):
        angles = (np.arange(self.corners) + 0.5) * 2 * np.pi / self.corners + self.turn
        points = np.column_stack([np.cos(angles), np.sin(angles)]) * self.radius + (self.x, self.y)
        canvas = np.zeros(shape, np.uint8)
        return cv2.fillPoly(canvas, [(points + offset).round().astype(np.int32)], 1).view(bool)

    @property
    def box(self):
        x, y, width, height = cv2.boundingRect(self.mask().view(np.uint8))
        return x, y, x + width, y + height


def plain(colour=PAPER, size=SIZE):
    return cv2.merge([np.full(size[::-1], level, np.uint8) for level in colour])


def draw(things, background=None):
    image = plain() if background is None else background.copy()
    for thing in things:
        if thing.shadow:
            shade = thing.mask(image.shape[:2], offset=(0.4 * thing.radius, 0.25 * thing.radius))
            image[shade] = image[shade] * 0.68
    for thing in things:
        image[thing.mask(image.shape[:2])] = thing.colour
    return image


def with_arm(image, x, y, skin=SKINS[0], sleeve=None):
    """An arm from the bottom of the picture, whose hand is at x, y."""
    image = image.copy()
    cv2.line(image, (x + 60, 520), (x, y), skin, 56)
    cv2.ellipse(image, (x, y), (44, 52), 0, 0, 360, skin, cv2.FILLED)
    if sleeve:
        cv2.line(image, (x + 60, 520), (x + 30, (y + 520) // 2 + 30), sleeve, 80)
    return image


def with_person(image, x, y, skin=SKINS[0], shirt=(110, 70, 40)):
    """Head and shoulders from the bottom of the picture, with the face at x, y."""
    image = image.copy()
    cv2.ellipse(image, (x, y + 260), (150, 190), 0, 0, 360, shirt, cv2.FILLED)
    cv2.line(image, (x, y), (x, y + 75), skin, 44)
    cv2.ellipse(image, (x, y - 14), (58, 62), 0, 0, 360, (25, 30, 40), cv2.FILLED)
    cv2.ellipse(image, (x, y), (50, 60), 0, 0, 360, skin, cv2.FILLED)
    for side in (-20, 20):
        cv2.circle(image, (x + side, y - 10), 6, (40, 40, 40), cv2.FILLED)
    return image


def counting_ids():
    numbers = count()
    return lambda: f"id-{next(numbers)}"


class Film:
    """Keeps every scene that the frames gave."""

    def __init__(self, perception, rate=10.0, noise=2.0):
        self.perception, self.rate, self.scenes = perception, rate, []
        grain = np.random.default_rng(0).standard_normal((SIZE[1] + 16, SIZE[0], 3), np.float32)
        self._grain = (noise * grain).round().astype(np.int8)

    def play(self, image, seconds=0.0, **extras):
        """At least one frame, with fresh noise on each. Returns the last scene."""
        for _ in range(max(1, round(seconds * self.rate))):
            number = len(self.scenes)
            grain = self._grain[number * 7 % 16 :][: SIZE[1]]
            noisy = cv2.add(image, grain, dtype=cv2.CV_8U)
            self.scenes.append(self.perception.see(Frame(noisy, number / self.rate, **extras)))
        return self.scenes[-1]

    @property
    def dialogues(self):
        return len({scene.showing for scene in self.scenes} - {""})

    @property
    def ids(self):
        return {thing.id for scene in self.scenes for thing in scene.objects}

    @property
    def views(self):
        return {thing.view for scene in self.scenes for thing in scene.objects if thing.view}


def find_objects(image):
    return ContrastDetector().detect(Frame(image, 0)).detections
