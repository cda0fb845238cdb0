"""Drawn surfaces with nothing on them."""

import cv2
import numpy as np

TABLES = [
    (235, 235, 235),
    (128, 128, 128),
    (90, 140, 185),
    (150, 90, 50),
    (70, 120, 60),
    (45, 42, 40),
]
KINDS = ("plain", "lit", "noisy", "mottled", "blotchy", "wood", "checked", "tiled", "banded")


def clouds(random, grain, size, channels=1):
    """Smooth noise of unit strength, with features about `grain` pixels across."""
    width, height = size
    coarse = random.standard_normal((height // grain + 2, width // grain + 2, channels), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC).reshape(height, width, channels)


def empty_scene(kind, seed, size=(640, 480)):
    random = np.random.default_rng([seed, KINDS.index(kind)])
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32)[..., None]
    turn = random.uniform(0, np.pi)
    along, across = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
    grain = int(random.choice([3, 6, 12, 24, 48]))
    pitch = random.uniform(16, 80)
    strength = random.uniform(0.03, 0.16)
    spot = np.hypot(x / size[0] - random.uniform(0.3, 0.7), y / size[1] - random.uniform(0.3, 0.7))
    pattern = {
        "plain": lambda: 0 * x,
        "noisy": lambda: 0 * x,
        "lit": lambda: (
            random.uniform(-0.4, 0.4) * np.exp(-((spot / random.uniform(0.15, 0.5)) ** 2))
        ),
        "mottled": lambda: strength * clouds(random, grain, size),
        "blotchy": lambda: strength / 2 * clouds(random, grain, size, 3),
        "wood": lambda: strength * np.sin(across / pitch * 12 + 1.5 * clouds(random, 90, size)),
        "checked": lambda: 2 * strength * ((along // pitch + across // pitch) % 2 * 2 - 1),
        "tiled": lambda: -3 * strength * ((along % pitch < 4) | (across % pitch < 4)),
        "banded": lambda: strength * np.sin(y / pitch * 2 + turn),
    }[kind]()
    table = np.array(TABLES[random.integers(len(TABLES))], np.float32) * random.uniform(0.6, 1.05)
    noise = random.uniform(8, 25) if kind == "noisy" else random.uniform(0, 4)
    image = table * (1 + pattern) + noise * random.standard_normal((*size[::-1], 3), np.float32)
    return image.clip(0, 255).astype(np.uint8)
