"""Seeded films of swaps, slides, pans, covers and changes of light, with each frame's truth."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.samples import open_sample
from support.empty_scenes import empty_scene
from support.filming import BLUE, GREEN, RED, SIZE, YELLOW, Thing, draw, with_arm

COLOURS, CORNERS = (RED, GREEN, BLUE, YELLOW), (3, 4, 48)
PLACES = ((230, 150), (420, 170), (330, 330))
WORLD = (SIZE[0] + 460, SIZE[1])


@dataclass(frozen=True)
class Take:
    things: tuple
    pan: int = 0
    gain: float = 1.0
    arm_at: tuple | None = None

    def image(self, table):
        image = draw(self.things, table)[:, self.pan :][:, : SIZE[0]].copy()
        if self.arm_at:
            image = with_arm(image, self.arm_at[0] - self.pan, self.arm_at[1])
        return cv2.multiply(image, (self.gain,) * 3 + (0,))

    def in_view(self):
        return [replace(thing, x=thing.x - self.pan) for thing in self.things]


def random_takes(seed, events=8):
    """One for each frame, at ten a second."""
    random = np.random.default_rng(seed)

    def new_thing(x, y, colour=None):
        colour = colour or COLOURS[random.integers(len(COLOURS))]
        return Thing(colour, x, y, 46, int(random.choice(CORNERS)), random.uniform(0, 1))

    def with_thing(number, thing):
        return replace(take, things=(*take.things[:number], thing, *take.things[number + 1 :]))

    take = Take(tuple(new_thing(*place) for place in PLACES))
    yield from [take] * 10
    for _ in range(events):
        number = int(random.integers(len(PLACES)))
        thing, swapped = take.things[number], None
        event = random.choice(["swap", "nudge", "pan", "cover", "light", "slide"])
        if event != "light" and event != "slide":
            swapped = with_thing(
                number, new_thing(thing.x, thing.y, random.choice([1, 0]) and thing.colour)
            )
        if event == "nudge":
            swapped = replace(swapped, pan=24 - take.pan)
        elif event == "pan":
            yield from (replace(take, pan=pan) for pan in range(take.pan, 440, 40))
            yield from (replace(swapped, pan=pan) for pan in range(440, take.pan, -40))
        elif event == "cover":
            yield from [replace(take, arm_at=(int(thing.x), int(thing.y)))] * 4
        elif event == "light":
            gains = np.linspace(take.gain, random.uniform(0.55, 1.1), 8)
            yield from (take := replace(take, gain=gain) for gain in gains)
        elif event == "slide":
            for x in np.linspace(thing.x, PLACES[number][0] + random.uniform(-30, 30), 5):
                yield (take := with_thing(number, replace(thing, x=x)))
        take = swapped or take
        yield from [take] * int(random.integers(3, 14))


def wrong_views(film, seed):
    """Play a film. Return how often a view was current, and where one was not of its object."""
    table, checked, wrong = empty_scene("mottled", 3, WORLD), 0, []
    for number, take in enumerate(random_takes(seed)):
        for seen in film.play(take.image(table)).objects:
            if not seen.view or seen.changing or seen.hidden:
                continue
            checked += 1
            truth = max(take.in_view(), key=lambda thing: masks.overlap(thing.box, seen.box))
            if (
                not is_view_of(seen.view, truth, take.gain)
                or masks.overlap(truth.box, seen.box) < 0.7
            ):
                wrong.append((number, seen.box))
    return checked, wrong


def is_view_of(view, thing, gain):
    patch = open_sample(view.samples[0])
    colour, paint = np.median(patch.crop[patch.mask], axis=0), gain * np.array(thing.colour)
    true_mask = thing.mask()[masks.window(thing.box)]
    return (
        np.abs(colour / colour.sum() - paint / paint.sum()).max() < 0.05
        and abs(np.log(colour.sum() / paint.sum())) < 0.45
        and masks.mask_overlap(masks.resized(patch.mask, true_mask.shape), true_mask) > 0.85
    )
