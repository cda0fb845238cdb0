"""A camera on a head or a wrist, with a gripper fixed in its view."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from colour_learner.vision.detection.masks import overlap
from colour_learner.vision.samples import open_sample
from support.empty_scenes import empty_scene
from support.filming import BLUE, GREEN, ORANGE, RED, YELLOW, Thing, draw, plain

WORLD = (1200, 480)
THINGS = [Thing(RED, 330, 150), Thing(BLUE, 500, 230, 50, corners=4), Thing(GREEN, 800, 170)]
SURFACES = {"plain": plain(size=WORLD), "mottled": empty_scene("mottled", 3, WORLD)}


def camera(world, x, blur=1):
    image = cv2.blur(world, (blur, 1))[:, x : x + 640].copy()
    for left in (230, 370):
        image[380:, left : left + 40] = (60, 60, 62)
        image[340:380, left : left + 40] = ORANGE
    return image


def pan(film, world, start, end, speed):
    for x in range(start, end, speed if end > start else -speed):
        film.play(camera(world, x, blur=speed))
    return film.play(camera(world, end), 1.2)


def id_at(scene, thing, x):
    box = replace(thing, x=thing.x - x).box
    return next(found.id for found in scene.objects if overlap(found.box, box) > 0.7)


@pytest.mark.parametrize(("surface", "speed"), [("plain", 5), ("plain", 20), ("mottled", 13)])
def test_panning_starts_no_dialogue_and_keeps_ids(film, surface, speed):
    world = draw(THINGS, SURFACES[surface])
    before = film.play(camera(world, 0), 1.5)
    after = pan(film, world, 0, 260, speed)
    assert [id_at(after, t, 260) for t in THINGS[:2]] == [id_at(before, t, 0) for t in THINGS[:2]]
    assert after.object(id_at(after, THINGS[2], 260)).view and len(after.objects) == 3
    assert (after.topic, film.dialogues) == (before.topic, 1)


def test_an_object_keeps_its_id_while_the_camera_looks_away(film):
    world = draw(THINGS, SURFACES["mottled"])
    before = film.play(camera(world, 0), 1.5)
    pan(film, world, 0, 440, 20)
    after = pan(film, world, 440, 0, 20)
    assert id_at(after, THINGS[0], 0) == id_at(before, THINGS[0], 0) and film.dialogues == 1


def test_after_a_pan_a_new_object_still_starts_a_dialogue(film):
    film.play(camera(draw(THINGS, SURFACES["mottled"]), 0), 1.5)
    pan(film, draw(THINGS, SURFACES["mottled"]), 0, 100, 10)
    new = Thing(YELLOW, 220, 280)
    scene = film.play(camera(draw([*THINGS, new], SURFACES["mottled"]), 100), 1)
    assert scene.topic == id_at(scene, new, 100) and film.dialogues == 2


@pytest.mark.parametrize("kernel", [(15, 1), (1, 15), (15, 15)])
def test_nothing_is_taught_from_a_blurred_frame(film, kernel):
    image = draw([THINGS[0]])
    film.play(cv2.blur(image, kernel), 1.5)
    assert not film.views and not film.dialogues
    scene = film.play(image, 1)
    for sample in scene.object(scene.topic).view.samples:
        patch = open_sample(sample)
        assert (np.abs(patch.crop[patch.mask] - np.array(RED)).max(axis=1) < 12).mean() > 0.93
