"""A still camera: ids, settling, the topic and when a dialogue starts."""

import threading
from dataclasses import replace

import cv2
import numpy as np
import pytest

from colour_learner.errors import Refusal
from colour_learner.vision.detection.masks import overlap
from colour_learner.vision.features.registry import Feature, load_feature
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import open_sample
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.components.settings import PerceptionSettings
from support.empty_scenes import empty_scene
from support.filming import (
    BLUE,
    BROWN,
    GREEN,
    ORANGE,
    PINK,
    RED,
    SKINS,
    Film,
    Thing,
    counting_ids,
    draw,
    find_objects,
    plain,
    with_arm,
    with_person,
)

BALL, BLOCK = Thing(RED, 200, 220), Thing(BLUE, 450, 250, 50, corners=4)


def topic_is(scene, thing):
    return scene.topic is not None and overlap(scene.object(scene.topic).box, thing.box) > 0.8


def test_an_object_becomes_the_topic_once_it_is_steady_and_only_once(film):
    film.play(plain(), 0.3)
    for x in range(100, 200, 12):
        scene = film.play(draw([replace(BALL, x=x)]))
        assert scene.topic is None and [thing.view for thing in scene.objects] == [None]
    assert topic_is(film.play(draw([BALL]), 3), BALL)
    assert (film.dialogues, len(film.ids), len(film.views)) == (1, 1, 1)


def test_several_looks_make_one_view_whose_features_are_their_mean(tmp_path):
    feature = load_feature("lab", tmp_path)
    film = Film(Perception([feature], tmp_path, counting_ids()))
    scene = film.play(draw([BALL]), 1, stamp_ns=7, frame_id="head")
    view = scene.objects[0].view
    assert len(set(view.samples)) > 1 and not view.colourless
    assert view.features[feature.key] == pytest.approx(feature.extract(view.samples))
    assert (scene.stamp_ns, scene.frame_id, scene.width, scene.still) == (7, "head", 640, False)


def test_things_there_from_the_start_begin_one_dialogue(film):
    scene = film.play(draw([BALL, BLOCK, Thing(GREEN, 320, 240, 60)]), 2)
    assert topic_is(scene, Thing(GREEN, 320, 240, 60))
    assert (film.dialogues, len(film.views)) == (1, 3)


def test_the_topic_is_what_was_last_shown_or_moved(film):
    first = film.play(draw([BLOCK]), 1).topic
    small = replace(BALL, radius=25)
    assert topic_is(film.play(draw([BLOCK, small]), 1), small)
    assert film.play(draw([replace(BLOCK, x=420), small]), 1).topic == first
    assert (film.dialogues, len(film.ids)) == (3, 2)


@pytest.mark.parametrize(
    "between",
    [[plain()] * 7, [with_arm(plain(), 200, 220)] * 40, [draw([replace(BALL, x=210)])]],
    ids=["lost briefly", "covered", "nudged"],
)
def test_the_topic_keeps_its_id_and_dialogue(film, between):
    before = film.play(draw([BALL]), 1)
    for image in between:
        film.play(image)
    after = film.play(draw([replace(BALL, x=222)]), 1)
    assert (after.topic, after.showing) == (before.topic, before.showing)
    assert topic_is(after, replace(BALL, x=222)) and not after.object(after.topic).changing


@pytest.mark.parametrize("gap", [0, 0.4])
@pytest.mark.parametrize(
    "change",
    [{"colour": BLUE}, {"colour": ORANGE}, {"corners": 4, "radius": 52}, {"corners": 3}],
    ids=["blue", "orange", "square", "triangle"],
)
def test_a_swap_in_the_same_spot_starts_a_new_dialogue(film, change, gap):
    old = film.play(draw([BALL]), 1).topic
    if gap:
        film.play(plain(), gap)
    other = replace(BALL, **change)
    scene = film.play(draw([other]), 1.5)
    assert topic_is(scene, other) and scene.topic != old
    assert (len(scene.objects), film.dialogues) == (1, 2)


def test_no_one_can_teach_the_old_object_while_its_replacement_settles(film):
    film.play(draw([BALL]), 1)
    assert film.play(draw([replace(BALL, colour=BLUE)])).topic is None


def test_turning_the_topic_is_no_swap(film):
    film.play(draw([BLOCK]), 1)
    film.play(draw([replace(BLOCK, turn=0.6)]), 1)
    assert (film.dialogues, len(film.ids)) == (1, 1)


def test_an_object_that_is_taken_away_leaves_nothing_behind(film):
    wood = empty_scene("wood", 1)
    before = film.play(draw([BALL], wood), 1)
    after = film.play(wood, 2)
    assert before.topic and (after.objects, after.topic, after.showing) == (
        (),
        None,
        before.showing,
    )
    assert topic_is(film.play(draw([BALL], wood), 1), BALL)
    assert (film.dialogues, len(film.ids)) == (2, 2)


@pytest.mark.parametrize("gains", [(0.6, 0.6, 0.6), (0.75, 1, 1.2), (1.2, 1, 0.8)])
def test_a_change_of_light_starts_nothing(film, gains):
    image = draw([BALL, BLOCK], empty_scene("wood", 1))
    film.play(image, 1)
    film.play(cv2.multiply(image, (*gains, 0)), 1)
    film.play(
        cv2.multiply(
            image, np.linspace(0.6, 1.1, 640)[None, :, None] * np.ones((480, 1, 3)), dtype=cv2.CV_8U
        ),
        1,
    )
    assert (film.dialogues, len(film.ids)) == (1, 2)


def test_change_shows_what_one_picture_could_not(film):
    cloth = cv2.resize(
        np.random.default_rng(1).integers(40, 230, (24, 32, 3), np.uint8),
        (640, 480),
        interpolation=0,
    )
    assert all(overlap(found.box, BALL.box) < 0.5 for found in find_objects(draw([BALL], cloth)))
    film.play(cloth, 1)
    assert topic_is(film.play(draw([BALL], cloth), 1), BALL)


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("colour", [PINK, BROWN, ORANGE, BLUE])
def test_a_held_thing_is_the_topic_and_no_skin_is_stored(film, skin, colour):
    thing = Thing(colour, 320, 190, shadow=False)
    film.play(plain(), 0.2)
    scene = film.play(draw([thing], with_arm(plain(), 325, 250, skin)), 1)
    assert topic_is(scene, thing) and len(scene.objects) == 1
    patch = open_sample(scene.objects[0].view.samples[0])
    assert (np.abs(patch.crop[patch.mask] - np.array(colour)).max(axis=1) < 12).mean() > 0.97
    assert not patch.crop[~patch.mask].any()


def test_a_hand_is_not_taken_for_the_thing_because_it_has_a_sleeve(film):
    thing = Thing(GREEN, 320, 150, shadow=False)
    film.play(plain(), 0.2)
    scene = film.play(draw([thing], with_arm(plain(), 325, 215, sleeve=(90, 50, 30))), 1)
    assert topic_is(scene, thing) and len(scene.objects) == 1


def test_putting_a_held_thing_down_continues_its_dialogue(film):
    thing = Thing(GREEN, 320, 190, shadow=False)
    film.play(plain(), 0.2)
    film.play(draw([thing], with_arm(plain(), 325, 250)), 1)
    for y in range(270, 560, 30):
        film.play(draw([thing], with_arm(plain(), 325, y)))
    assert topic_is(film.play(draw([thing]), 1), thing)
    assert (film.dialogues, len(film.ids)) == (1, 1)


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_person_who_leans_in_is_not_an_object(film, skin, from_the_start):
    table = draw([BALL])
    if not from_the_start:
        film.play(table, 1)
        for y in range(540, 260, -40):
            film.play(with_person(table, 460, y, skin))
    scene = film.play(with_person(table, 460, 260, skin), 1.5)
    assert topic_is(scene, BALL) and (film.dialogues, len(film.views)) == (1, 1)


def test_a_thing_held_before_the_chest_is_the_topic(film):
    person = with_person(plain(), 320, 150)
    film.play(plain(), 0.2)
    film.play(person, 1)
    thing = Thing(RED, 320, 360, shadow=False)
    assert topic_is(film.play(draw([thing], person), 1), thing) and len(film.views) == 1


def test_a_slow_camera_keeps_up_with_objects_and_lights_that_come_and_go(perception):
    film = Film(perception, rate=6, noise=0)
    for number, thing in enumerate([BALL, BLOCK, replace(BALL, corners=3), BLOCK], 1):
        table = plain((90 + 25 * number, 150, 200 - 20 * number))
        table[:50] = 235 - 30 * (number % 2)
        assert topic_is(film.play(draw([thing], table), 1), thing) and film.dialogues == number
        film.play(table, 0.3)


def test_attending_by_id_or_box_starts_a_dialogue(film, perception):
    scene = film.play(draw([BALL, BLOCK]), 1.5)
    other = next(thing for thing in scene.objects if thing.id != scene.topic)
    by_id = perception.attend(other.id)
    assert by_id.topic == other.id and by_id.showing != scene.showing
    assert film.play(draw([BALL, BLOCK]), 1.5).showing == by_id.showing
    assert topic_is(perception.attend((150, 170, 260, 270)), BALL)
    with pytest.raises(Refusal, match="no object 'nothing'"):
        perception.attend("nothing")


def test_a_box_round_no_known_object_is_the_topic_until_it_changes(film, perception):
    film.play(plain(), 0.2)
    scene = perception.attend((170, 190, 230, 250))
    assert scene.object(scene.topic).view and film.play(plain(), 1.5).topic == scene.topic
    assert film.play(draw([BALL])).topic is None


def test_the_ignore_mask_hides_objects_in_frames_and_photos(tmp_path):
    mask = np.zeros((120, 160), np.uint8)
    mask[:, :80] = 255
    cv2.imwrite(str(tmp_path / "mask.png"), mask)
    perception = Perception(
        [], tmp_path, counting_ids(), PerceptionSettings(ignore_mask=str(tmp_path / "mask.png"))
    )
    film = Film(perception)
    film.play(draw([BALL, BLOCK]), 1)
    assert topic_is(film.play(draw([replace(BALL, y=120), BLOCK]), 1), BLOCK) and len(film.ids) == 1
    assert len(perception.photo(draw([BALL, BLOCK]), "photo").objects) == 1


def test_an_ignore_mask_that_hides_everything_is_refused(tmp_path):
    cv2.imwrite(str(tmp_path / "mask.png"), plain((255, 255, 255)))
    with pytest.raises(Refusal, match="hides everything"):
        Perception(
            [], tmp_path, counting_ids(), PerceptionSettings(ignore_mask=str(tmp_path / "mask.png"))
        )


def test_frames_may_change_size_or_be_tiny(perception):
    sizes = [(640, 480), (320, 240), (1, 1), (3, 500), (1920, 2), (9, 9), (1280, 720)]
    for number, size in enumerate(size for size in sizes for _ in range(4)):
        image = np.random.default_rng(number).integers(0, 256, (*size[::-1], 3), np.uint8)
        scene = perception.see(Frame(image, number / 3))
        assert (scene.width, scene.height) == size


def test_a_person_is_not_an_object_when_only_the_top_of_the_shoulders_shows(film):
    image = draw([Thing(SKINS[1], 460, 110, 55, shadow=False)])
    image[:60, 340:580] = (120, 60, 40)
    film.play(plain(), 0.2)
    assert not film.play(image, 1).objects


def test_an_empty_hand_in_a_sleeve_is_not_an_object(film):
    film.play(plain(), 0.2)
    assert not film.play(with_arm(plain(), 450, 250, sleeve=(90, 50, 30)), 1).objects


def test_with_a_model_installed_frames_do_not_wait_for_features(tmp_path):
    (tmp_path / "dinov2").mkdir()
    go = threading.Event()
    slow = Feature("slow.1", lambda patch: np.float32([go.wait(60)]))
    film = Film(Perception([slow], tmp_path, counting_ids()))
    assert film.play(draw([BALL]), 0.8).objects[0].view is None
    go.set()
    while not (view := film.play(draw([BALL])).objects[0].view):
        assert len(film.scenes) < 5000
    assert view.features["slow.1"] == [1]
    film.perception.close()
