"""Another program's masks and boxes."""

import numpy as np
import pytest

from colour_learner.vision.detection.external import LabelledBox
from colour_learner.vision.detection.masks import overlap
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.components.settings import PerceptionSettings
from support.filming import BLUE, RED, Film, Thing, counting_ids, draw

BALL, BLOCK = Thing(RED, 200, 220), Thing(BLUE, 450, 250, 50, corners=4)


@pytest.fixture
def film(tmp_path):
    settings = PerceptionSettings(detector="external")
    return Film(Perception([], tmp_path, counting_ids(), settings, recorded=True))


def test_only_what_the_label_image_holds_is_an_object(film):
    assert not film.play(draw([BALL, BLOCK]), 1).objects
    film.perception.take_external(700 * BLOCK.mask()[::2, ::2].astype(np.uint16), 0)
    scene = film.play(draw([BALL, BLOCK]), 1.5)
    (thing,) = scene.objects
    assert overlap(thing.box, BLOCK.box) > 0.9 and scene.topic == thing.id


def test_a_box_is_outlined_and_a_person_is_left_out(film):
    film.play(draw([BALL, BLOCK]))
    boxes = [LabelledBox((150, 170, 250, 270), "orange"), LabelledBox(BLOCK.box, "person")]
    film.perception.take_external(boxes, 0)
    (thing,) = film.play(draw([BALL, BLOCK]), 1.5).objects
    assert overlap(thing.box, BALL.box) > 0.8 and thing.surface.mask.mean() < 0.85


def test_a_late_mask_is_not_laid_on_what_has_replaced_its_object(film):
    film.play(draw([BALL]), 0.5, stamp_ns=10)
    replacement = draw([Thing(BLUE, 200, 220)])
    film.play(replacement, 0.5, stamp_ns=20)
    film.perception.take_external(BALL.mask().astype(np.uint8), 10)
    assert not film.play(replacement, 1.5, stamp_ns=30).objects
