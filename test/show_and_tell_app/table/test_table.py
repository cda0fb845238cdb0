"""The built-in table draws what it says that it draws."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from colour_learner.errors import Refusal
from show_and_tell_app.table import COLOURS, SHAPES, Light, Setting, Table
from show_and_tell_app.table.solids import SOLIDS

HUES = {"red": 358, "orange": 28, "yellow": 51, "green": 134, "blue": 219, "purple": 279}


def test_a_seed_decides_the_pictures():
    first, again, other = (Table(seed).next().image for seed in (3, 3, 4))
    assert first.shape == (480, 640, 3)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_it_deals_every_word_and_keeps_each_thing_in_view():
    table = Table(0)
    shown = [table.next() for _ in range(60)]
    assert {one.truth["colour"] for one in shown} == set(COLOURS)
    assert {one.truth["shape"] for one in shown} == set(SHAPES)
    for x0, y0, x1, y1 in (one.box for one in shown):
        assert 0 < x0 < x1 < 640
        assert 0 < y0 < y1 < 480


@pytest.mark.parametrize("colour", COLOURS)
def test_a_colour_word_names_the_pixels(colour):
    shown = Table(1).next(colour, light=Light())
    hues = cv2.cvtColor(shown.image, cv2.COLOR_BGR2HSV)[shown.mask][:, 0] * 2.0
    assert abs(np.median((hues - HUES[colour] + 180) % 360 - 180)) < 8


@pytest.mark.parametrize("shape", SOLIDS)
def test_the_mask_is_the_painted_pixels(shape):
    table = Table(2)
    shown = table.picture([table.thing("blue", shape)], Setting()).objects[0]
    painted = cv2.cvtColor(shown.image, cv2.COLOR_BGR2HSV)[..., 1] > 80
    assert (painted & shown.mask).sum() > 0.95 * (painted | shown.mask).sum()
    assert shown.region.mask.sum() == shown.mask.sum()


@pytest.mark.parametrize("azimuth", [-80, 80])
def test_the_shadow_falls_away_from_the_light(azimuth):
    table, setting = Table(0), Setting(Light(azimuth), noise=0)
    shown = table.picture([table.thing("red", "cylinder", (320, 300))], setting).objects[0]
    darker = shown.image[..., 1] < 0.85 * table.picture([], setting).image[..., 1]
    columns = np.nonzero(darker & ~shown.mask)[1]
    assert (320 - columns.mean()) * np.sign(azimuth) > 30


def test_warm_light_is_redder():
    def red_over_blue(warmth):
        blue, _, red, _ = cv2.mean(Table(0).picture([], Setting(Light(warmth=warmth))).image)
        return red / blue

    assert red_over_blue(1) > 1.3 * red_over_blue(-1)


def test_a_still_scene_differs_only_by_its_noise():
    table = Table(0)
    things, setting = [table.thing()], replace(table.setting(), noise=2)
    first, second = (table.picture(things, setting).image.astype(float) for _ in range(2))
    assert (first - second).std() == pytest.approx(2 * 2**0.5, rel=0.1)


@pytest.mark.parametrize("seed", range(5))
def test_several_things_stand_apart(seed):
    objects = Table(seed).several(6).objects
    assert len({tuple(one.truth.values()) for one in objects}) == 6
    together = np.any([one.mask for one in objects], axis=0)
    assert cv2.connectedComponents(together.view(np.uint8))[0] - 1 == 6


def test_the_nearer_thing_hides_the_farther():
    table = Table(0)
    near, far = table.thing("red", "ball", (320, 320)), table.thing("blue", "ball", (320, 280))
    front, back = table.picture([near, far], Setting()).objects
    assert np.array_equal(front.mask, table.picture([near], Setting()).objects[0].mask)
    assert back.mask.sum() < 0.8 * table.picture([far], Setting()).objects[0].mask.sum()


def test_a_thing_may_be_partly_or_wholly_out_of_view():
    assert Table(0).next(place=(0, 300)).box[0] == 0
    assert not Table(0).next(place=(-600, 300)).mask.any()


def test_what_it_lacks_is_refused():
    with pytest.raises(Refusal, match=r"'teapot'.*cube"):
        Table(0).next(shape="teapot")
    with pytest.raises(Refusal, match="not 7"):
        Table(0).several(7)
