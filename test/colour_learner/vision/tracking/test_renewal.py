"""A view is of the object as it is now, or else the object is marked as changing."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from colour_learner.vision.samples import open_sample
from support.empty_scenes import empty_scene
from support.filming import BLUE, PINK, RED, Thing, draw
from support.random_films import is_view_of, wrong_views

CUBE, BALL = Thing(RED, 300, 220, 52, corners=4), Thing(RED, 300, 220, 42)
OTHER = Thing(BLUE, 500, 330)


@pytest.mark.parametrize("seed", range(3))
def test_no_current_view_is_of_another_object_in_a_random_film(film, seed):
    checked, wrong = wrong_views(film, seed)
    assert checked > 50 and not wrong


def test_a_swap_under_a_nudge_of_the_camera_renews_the_view(film):
    table = empty_scene("mottled", 3, (700, 480))
    film.play(draw([CUBE, OTHER], table)[:, :640], 1.5)
    scene = film.play(draw([BALL, OTHER], table)[:, 24:664], 2)
    red = min(scene.objects, key=lambda thing: thing.box[0])
    assert not red.changing and is_view_of(red.view, replace(BALL, x=276), 1)


def test_the_very_first_frame_of_a_swap_is_marked(film):
    film.play(draw([CUBE]), 1.5)
    assert all(thing.changing for thing in film.play(draw([BALL])).objects)


def test_a_sliding_object_is_changing_until_it_rests(film):
    film.play(draw([CUBE]), 1.5)
    for x in range(306, 380, 6):
        (thing,) = film.play(draw([replace(CUBE, x=x)])).objects
        assert thing.changing
    assert not film.play(draw([replace(CUBE, x=x)]), 1).objects[0].changing


def test_a_view_taken_while_the_exposure_rose_is_renewed(film):
    image = draw([replace(BALL, colour=PINK)])
    for gain in np.linspace(0.35, 1, 20):
        film.play(cv2.multiply(image, (gain,) * 3 + (0,)))
    (thing,) = film.play(image, 2).objects
    patch = open_sample(thing.view.samples[0])
    assert np.median(patch.crop[patch.mask], axis=0) == pytest.approx(PINK, abs=12)
    assert film.dialogues == 1
