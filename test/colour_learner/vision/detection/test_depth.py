"""An aligned depth image of a table that slopes away from the camera."""

import numpy as np
import pytest

from colour_learner.vision.detection.masks import overlap
from colour_learner.vision.geometry.camera import CameraModel
from support.filming import BLUE, PAPER, RED, Thing, draw, plain

LENS = (600.0, 600.0, 320.0, 240.0)
BLOCK = Thing(RED, 420, 300, 50, corners=4)


def depth_with(*things, noise=0.001):
    rows = (np.arange(480, dtype=np.float32)[:, None] - 240) / 600
    depth = np.repeat(0.8 / (1 + 0.9 * rows), 640, axis=1)
    for thing in things:
        depth[thing.mask()] = depth[thing.box[3], 0] - 0.03
    random = np.random.default_rng(0)
    depth += noise * random.standard_normal(depth.shape, np.float32)
    depth[random.random(depth.shape) < 0.02] = np.nan
    return depth


@pytest.mark.parametrize("step", [1, 2])
def test_position_and_size_are_in_metres_in_the_optical_frame(film, step):
    depth = depth_with(BLOCK)
    (thing,) = film.play(
        draw([BLOCK]), 1, depth=depth[::step, ::step], camera=CameraModel(*LENS)
    ).objects
    z = np.nanmedian(depth[BLOCK.mask()])
    assert thing.position == pytest.approx((100 / 600 * z, 60 / 600 * z, z), abs=0.006)
    assert thing.size[:2] == pytest.approx([71 / 600 * z] * 2, abs=0.012)


@pytest.mark.parametrize("there_from_the_start", [True, False])
def test_depth_finds_a_thing_of_the_table_s_own_colour(film, there_from_the_start):
    if not there_from_the_start:
        film.play(plain(), 0.3, depth=depth_with())
    scene = film.play(plain(PAPER), 1, depth=depth_with(BLOCK))
    assert overlap(scene.object(scene.topic).box, BLOCK.box) > 0.75
    assert scene.objects[0].position is None, "there is no position without the camera's lens"


def test_a_flat_card_and_a_black_thing_with_no_depth_are_objects(film):
    card, black = Thing(BLUE, 150, 150, shadow=False), Thing((12, 12, 12), 200, 350, shadow=False)
    depth = depth_with(BLOCK)
    depth[black.mask()] = np.nan
    scene = film.play(draw([card, black, BLOCK]), 1, depth=depth)
    assert len(scene.objects) == 3
    for thing in (card, black, BLOCK):
        assert max(overlap(found.box, thing.box) for found in scene.objects) > 0.85


@pytest.mark.parametrize("value", [np.nan, 0, np.inf])
def test_useless_depth_leaves_colour_to_find_the_object(film, value):
    depth = np.full((480, 640), value, np.float32)
    (thing,) = film.play(draw([BLOCK]), 1, depth=depth, camera=CameraModel(*LENS)).objects
    assert thing.view and thing.position is None


def test_a_rough_depth_image_of_an_empty_table_holds_nothing(film):
    film.play(plain(), 1, depth=depth_with(noise=0.006), camera=CameraModel(*LENS))
    assert not film.ids
