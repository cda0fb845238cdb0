"""Samples, and the colour features measured from them."""

import itertools

import cv2
import numpy as np
import pytest

from colour_learner.concepts.default import DefaultLearner
from colour_learner.concepts.learner import Example
from colour_learner.errors import Refusal
from colour_learner.values import Sample
from colour_learner.vision.features.colour import (
    colour_feature,
    hsv_histogram,
    median_lab,
    white_balanced,
)
from colour_learner.vision.samples import CROP_SIDE, Region, Surroundings, cut_sample, open_sample
from support.concepts import answer

PAINTS = {
    "red": (40, 35, 200),
    "orange": (25, 125, 240),
    "brown": (30, 65, 115),
    "yellow": (40, 215, 235),
    "green": (70, 160, 45),
    "blue": (205, 95, 40),
    "purple": (170, 55, 130),
    "pink": (190, 150, 245),
    "black": (30, 30, 30),
    "white": (240, 240, 240),
}
PAPER = (215, 215, 215)
Y, X = np.mgrid[-60:60, -60:60]
DISC = np.hypot(X, Y) < 30


def patch(paint, table=PAPER, light=(1, 1, 1), balance=0.0, inked=DISC, glint=False):
    """A shaded disc. `balance` is how far the camera pulls the frame's mean to grey."""
    image = np.where(inked[..., None], np.array(paint) * (0.9 + X[..., None] / 300), table)
    if glint:
        image[np.hypot(X - 10, Y + 10) < 7] = 255
    linear = (cv2.GaussianBlur(image, (0, 0), 0.7) / 255) ** 2.2 * light
    mean = linear.mean(axis=(0, 1))
    image = ((linear * (mean.mean() / mean) ** balance).clip(0, 1) ** (1 / 2.2) * 255).astype(
        "uint8"
    )
    return open_sample(cut_sample(image, Region((30, 30, 90, 90), DISC[30:90, 30:90])))


def taught(words):
    learner = DefaultLearner()
    learner.learn_all(Example(word, colour_feature(patch(PAINTS[word])), word) for word in words)
    return learner


@pytest.mark.parametrize(
    "change",
    [
        {"light": (0.6, 0.9, 1.15)},
        {"light": (1.2, 0.95, 0.7)},
        {"light": (0.6, 0.6, 0.6)},
        {"table": (170, 90, 40)},
        {"table": (70, 130, 50)},
        {"table": (35, 35, 35)},
        {"table": (170, 110, 70), "balance": 0.3},
        {"glint": True},
    ],
    ids=["warm", "cool", "dim", "blue table", "green table", "black table", "balanced", "glint"],
)
def test_colours_taught_once_on_paper_hold_elsewhere(change):
    learner = taught(PAINTS)
    names = [answer(learner, colour_feature(patch(paint, **change))) for paint in PAINTS.values()]
    assert names == list(PAINTS)


@pytest.mark.parametrize("light", [(0.5, 0.85, 1.1), (1.1, 0.95, 0.6), (0.4, 0.4, 0.4)])
def test_white_balancing_takes_most_of_the_remaining_light_out(light):
    usual, changed = (
        np.array([colour_feature(patch(paint, light=lamp)) for paint in PAINTS.values()], float)
        for lamp in ((1, 1, 1), light)
    )
    before = np.linalg.norm((usual - changed)[:, :3])
    assert np.linalg.norm((white_balanced(usual) - white_balanced(changed))[:, :3]) < before / 2


@pytest.mark.parametrize("table", [(170, 90, 40), (70, 130, 50), (20, 20, 20)])
def test_white_balancing_takes_no_vivid_or_black_table_for_a_light(table):
    for paint in PAINTS.values():
        vector = colour_feature(patch(paint, table)).astype(float)
        assert white_balanced(vector) == pytest.approx(vector, abs=0.05)


def accuracy_after_a_few_lessons(learner, **change):
    """Teach close colours on paper and a third of them after the change, and then ask for all."""
    random = np.random.default_rng(0)
    paints = {str(p): p for p in itertools.product((130, 150, 170), (150, 165), (130, 150, 170))}

    def seen(word, **change):
        return colour_feature(patch(random.normal(paints[word], 2), **change))

    lessons = [(seen(word), word) for word in [*paints] * 2]
    lessons += [(seen(word, **change), word) for word in list(paints)[::3]]
    learner.learn_all(Example(str(number), *lesson) for number, lesson in enumerate(lessons))
    return np.mean([answer(learner, seen(word, **change)) == word for word in [*paints] * 2])


def test_a_few_lessons_tell_whether_a_new_tint_is_the_lamp_or_the_table():
    lamp, wood = {"light": (0.5, 0.85, 1.1)}, {"table": (157, 200, 224)}
    assert accuracy_after_a_few_lessons(DefaultLearner(), **lamp) < 0.9
    assert accuracy_after_a_few_lessons(DefaultLearner(white_balanced), **lamp) > 0.9
    assert accuracy_after_a_few_lessons(DefaultLearner(white_balanced), **wood) > 0.9


@pytest.mark.parametrize("line", [1, 4])
@pytest.mark.parametrize("striped", [False, True])
def test_an_outlined_or_striped_symbol_has_the_colour_of_its_ink(line, striped):
    words = ["red", "green", "purple", "white"]
    inked = DISC & ((np.hypot(X, Y) > 29 - line) | (striped & (Y % 4 == 0)))
    features = [colour_feature(patch(PAINTS[word], inked=inked)) for word in words]
    assert [answer(taught(words), feature) for feature in features] == words


def test_a_white_thing_with_a_logo_stays_white_on_a_coloured_table():
    thing = patch(PAINTS["white"], table=(170, 90, 40))
    thing.crop[25:35, 20:40] = PAINTS["red"]
    assert answer(taught(PAINTS), colour_feature(thing)) == "white"


@pytest.mark.parametrize("feature", [hsv_histogram, median_lab, colour_feature])
def test_red_is_one_colour_across_the_hue_seam(feature):
    bluish, yellowish, orange = (
        feature(patch(paint)) for paint in [(45, 30, 200), (30, 45, 200), (30, 110, 200)]
    )
    assert np.linalg.norm(bluish - yellowish) < np.linalg.norm(orange - yellowish) / 2


def test_lab_is_cie_lab():
    image = np.full((9, 9, 3), (0, 0, 255), np.uint8)
    red = open_sample(cut_sample(image, Region((2, 2, 6, 6), np.ones((4, 4), bool))))
    assert median_lab(red) == pytest.approx([53.2, 80.1, 67.2], abs=0.2)


@pytest.mark.parametrize("feature", [hsv_histogram, median_lab, colour_feature])
@pytest.mark.parametrize("level", [0, 255])
@pytest.mark.parametrize("size", [(1, 1), (1, 900), (40, 40)])
def test_a_blank_object_that_fills_the_frame_can_be_measured(feature, level, size):
    region = Region((0, 0, size[1], size[0]), np.ones(size, bool))
    vector = feature(open_sample(cut_sample(np.full((*size, 3), level, np.uint8), region)))
    assert vector.dtype == np.float32
    assert np.isfinite(vector).all()


@pytest.mark.parametrize("side", [60, 200, 1500])
def test_no_background_is_stored_or_bleeds_in(side):
    mask = cv2.circle(np.zeros((side, side), np.uint8), (side // 2,) * 2, side // 2, 1, -1) > 0
    image = np.full((side + 40, side + 40, 3), (0, 255, 0), np.uint8)
    image[20:-20, 20:-20][mask] = (0, 0, 200)
    sample = cut_sample(image, Region((20, 20, side + 20, side + 20), mask))
    stored = open_sample(sample)
    assert max(stored.mask.shape) == min(side, CROP_SIDE)
    assert stored.mask.mean() == pytest.approx(np.pi / 4, abs=0.02)
    assert (stored.crop == stored.mask[..., None] * (0, 0, 200)).all()
    assert np.array(Surroundings.read(sample.surroundings)).tolist() == [[0, 255, 0]] * 6


def png(image):
    return cv2.imencode(".png", image)[1].tobytes()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a PNG"),
        (png(np.ones((9, 9, 4), np.uint8))[:40], "not a PNG"),
        (png(np.ones((9, 9, 3), np.uint8)), "not a PNG with a mask"),
        (png(np.zeros((9, 9, 4), np.uint8)), "not a PNG with a mask"),
        (png(np.ones((9, 9, 4), np.uint16)), "not a PNG with a mask"),
        (png(np.ones((9, 513, 4), np.uint8)), "over the limit of 512 pixels"),
    ],
    ids=["empty", "cut short", "no mask", "empty mask", "16 bits", "too wide"],
)
def test_a_damaged_crop_is_refused(data, message):
    with pytest.raises(Refusal, match=message):
        open_sample(Sample(data, ()))


@pytest.mark.parametrize("stored", [(), (1.0,) * 17, (float("nan"),) * 18, (256.0,) * 18])
def test_damaged_surroundings_are_refused(stored):
    with pytest.raises(Refusal, match="18 numbers from 0 to 255"):
        Surroundings.read(stored)
