"""Clicks, boxes, "ignore that" and "that's two things"."""

import cv2
import pytest

from colour_learner.errors import Refusal
from colour_learner.vision.detection.masks import overlap
from colour_learner.vision.images.photos import read_photo
from colour_learner.vision.pointing.pointed_things import PointedThings
from show_and_tell_app.components.perception import Perception
from support.filming import BLUE, GREEN, RED, YELLOW, Thing, counting_ids, draw, plain

HARD_BOXES = {"059": (420, 141, 546, 295), "155": (0, 164, 114, 292), "068": (429, 162, 613, 336)}
BALL, BLOCK = Thing(RED, 200, 220), Thing(BLUE, 450, 250, 50, corners=4)


def topic(scene):
    return scene.object(scene.topic)


def click(perception, x, y):
    return perception.attend((x, y, x + 1, y + 1))


@pytest.mark.parametrize("name", HARD_BOXES)
def test_a_box_takes_exactly_its_thing_and_that_is_found_again(perception, data, name):
    image, box = read_photo(data / f"blocks/images/{name}.jpg"), HARD_BOXES[name]
    assert all(overlap(thing.box, box) < 0.75 for thing in perception.photo(image, "a").objects)
    pointed = topic(perception.attend(box))
    assert overlap(pointed.box, box) > 0.8 and not pointed.surface.mask.all()

    perception.pointed_things = PointedThings([pointed.view])
    lower = cv2.copyMakeBorder(image, 20, 0, 0, 0, cv2.BORDER_REPLICATE)[: len(image)]
    moved = (box[0], box[1] + 20, box[2], box[3] + 20)
    assert max(overlap(thing.box, moved) for thing in perception.photo(lower, "b").objects) > 0.8
    assert not perception.photo(plain(), "c").objects


@pytest.mark.models("sam", "people")
def test_with_models_a_click_takes_one_cube_from_a_pile(models, data):
    perception = Perception([], models, counting_ids())
    perception.photo(read_photo(data / "blocks/images/059.jpg"), "a")
    assert overlap(topic(click(perception, 490, 200)).box, HARD_BOXES["059"]) > 0.8


def test_a_second_box_replaces_the_first(perception):
    perception.photo(plain(), "a")
    perception.attend((100, 100, 200, 200))
    assert [thing.box for thing in perception.attend((140, 100, 240, 200)).objects] == [
        (140, 100, 240, 200)
    ]


def test_a_click_on_the_bare_table_is_refused(perception):
    perception.photo(draw([BALL]), "a")
    with pytest.raises(Refusal, match="nothing at"):
        click(perception, 500, 400)


def test_a_face_cannot_be_pointed_at(perception, data):
    _, image = cv2.VideoCapture(str(data / "videos/empty_hands/again.mkv")).read()
    assert not perception.photo(image, "a").objects
    with pytest.raises(Refusal, match="person"):
        perception.attend((276, 64, 356, 174))


def test_what_is_ignored_stays_dropped_until_it_is_pointed_at(film, perception):
    scene = film.play(draw([BALL]), 1)
    assert not perception.ignore(scene.topic).objects
    film.play(plain(), 2)
    assert not film.play(draw([BALL]), 2).objects and film.dialogues == 1
    assert overlap(topic(perception.attend(BALL.box)).box, BALL.box) > 0.9
    assert film.play(draw([BALL]), 1).topic


def test_ignoring_a_thing_hides_no_other_in_its_place(perception):
    perception.ignore(perception.photo(draw([BALL]), "a").topic)
    assert not perception.photo(draw([BALL]), "b").objects
    assert perception.photo(draw([Thing(GREEN, 200, 220)]), "c").topic


@pytest.mark.parametrize("live", [False, True])
def test_two_things_that_pass_for_one_are_parted(film, perception, live):
    image = plain()
    image[200:300, 200:300], image[200:300, 300:360] = RED, YELLOW
    scene = film.play(image, 1) if live else perception.photo(image, "a")
    assert len(scene.objects) == 1
    scene = perception.split(scene.topic)
    if live:
        scene = film.play(image, 2)
    left, right = sorted(thing.box for thing in scene.objects)
    assert overlap(left, (200, 200, 300, 300)) > 0.9 and overlap(right, (300, 200, 360, 300)) > 0.9
    assert topic(scene).view
