"""Real tables, close-ups and people. `benchmarks/detection.py` scores the whole sets."""

import threading
from dataclasses import replace

import numpy as np
import pytest

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.model.sam import EncodedImage
from colour_learner.vision.detection.selection import DetectorSet
from colour_learner.vision.images.photos import read_photo
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.datasets.sources import video_frames
from support.filming import RED, Film, Thing, counting_ids, draw, plain, with_arm
from support.scoring import annotated_scenes, score, summary

with_models = pytest.mark.models("sam", "people")
HELD_CUBE = (208, 94, 376, 260)


def scored(models, folder, names, depth=None, reach=2.0):
    detector, scores = DetectorSet("auto", models, reach, None), []
    for scene in annotated_scenes(folder):
        if scene.name in names:
            frame = scene.frame(depth)
            found = detector.detect(frame).detections
            scores.append(score(scene, [masks.painted(d, frame.image.shape) for d in found]))
    return summary(scores)


def test_depth_parts_things_that_touch_and_leaves_out_the_room(data, tmp_path):
    names = ("learn06", "test42", "test50", "test64")
    overlap_f, recall, extra = scored(tmp_path, data / "osd", names, "whole_depth")
    assert overlap_f > 0.87 and recall > 0.85 and extra <= 2


def test_depth_survives_a_noisy_camera_and_bowls(data, tmp_path):
    _, recall, extra = scored(tmp_path, data / "lab_tables", ("uoc0", "uoc1", "uoc5"), "depth")
    assert recall > 0.9 and extra <= 2


def test_what_is_out_of_reach_is_no_object(data, tmp_path):
    assert scored(tmp_path, data / "osd", ("test50",), "whole_depth", reach=0.3)[1:] == (0, 0)


def test_a_toy_is_found_in_dark_noisy_frames(data, perception):
    files = sorted((data / "icub_table/rgb").iterdir())[::8]
    assert np.mean([len(perception.photo(read_photo(f), "a").objects) == 1 for f in files]) > 0.9


@pytest.mark.parametrize(
    "name, box",
    [
        ("wball_hook_draw_after_4", (64, 78, 86, 99)),
        ("pear_rake_tap_from_left_after_7", (104, 0, 130, 36)),
        ("ycup_rake_push_after_7", (60, 0, 104, 47)),
    ],
)
def test_a_pale_toy_in_noise_and_a_lone_one_at_the_border_are_found(data, perception, name, box):
    (thing,) = perception.photo(read_photo(data / f"icub_table/rgb/{name}.jpg"), "a").objects
    assert masks.overlap(thing.box, box) > 0.6


def test_only_a_cluttered_scene_asks_for_the_models(data, perception):
    assert perception.photo(read_photo(data / "osd/rgb/test64.jpg"), "a").needs_models
    assert not perception.photo(read_photo(data / "gazebo_table/0000.jpg"), "b").needs_models


@pytest.mark.parametrize("clip", ["eat", "want"])
def test_without_models_a_person_who_shows_nothing_starts_no_dialogue(data, perception, clip):
    scenes = [
        perception.see(frame) for frame in video_frames(data / f"videos/empty_hands/{clip}.mkv")
    ]
    assert len(scenes) > 40 and not any(scene.topic for scene in scenes)


@with_models
@pytest.mark.parametrize("depth", [None, "depth"])
def test_the_models_part_a_crowded_table(models, data, depth):
    _, recall, extra = scored(models, data / "lab_tables", ("uoc1", "uoc4"), depth)
    assert recall > 0.9 and extra <= 1.5


@with_models
@pytest.mark.parametrize(
    ("file", "box"),
    [
        ("blocks/images/028.jpg", HELD_CUBE),
        ("office/webcam/desk_chair_0001.jpg", None),
        ("cartons/test/Oatly-Natural-Oatghurt_004.jpg", None),
        ("cartons/test/Arla-Lactose-Medium-Fat-Milk_014.jpg", None),
    ],
)
def test_the_whole_thing_is_taken_and_not_the_hand(models, data, file, box):
    image = read_photo(data / file)
    chief = Perception([], models, counting_ids()).photo(image, "a").objects[0]
    assert (
        masks.overlap(chief.box, box) > 0.8
        if box
        else chief.box[3] - chief.box[1] > 0.7 * len(image)
    )


@with_models
def test_a_person_and_the_print_on_their_shirt_are_no_objects(models, data):
    frame = next(video_frames(data / "videos/empty_hands/no.mkv"))
    assert not Perception([], models, counting_ids()).photo(frame, "a").objects


@with_models
def test_the_mug_that_was_put_on_a_coaster_is_the_topic(models, data):
    perception = Perception([], models, counting_ids(), recorded=True)
    for frame in video_frames(data / "videos/put_down/place_mug.mp4"):
        scene = perception.see(frame)
    while not perception.settled:
        scene = perception.see(frame := replace(frame, time=frame.time + 0.1))
    assert masks.overlap(scene.object(scene.topic).box, (137, 275, 229, 374)) > 0.7


@with_models
def test_the_model_runs_once_off_the_frame_path_and_never_for_an_easy_scene(
    models, data, monkeypatch
):
    threads, encode = [], EncodedImage.__init__
    monkeypatch.setattr(
        EncodedImage,
        "__init__",
        lambda *given: threads.append(threading.current_thread()) or encode(*given),
    )
    film = Film(Perception([], models, counting_ids(), recorded=True))
    assert film.play(draw([Thing(RED, 300, 200)]), 1).topic and not threads
    scene = film.play(read_photo(data / "blocks/images/028.jpg"), 4)
    assert masks.overlap(scene.object(scene.topic).box, HELD_CUBE) > 0.8
    (thread,) = threads
    assert thread is not threading.current_thread()


def test_a_damaged_model_leaves_colour_to_do_the_work(tmp_path, caplog):
    (tmp_path / "sam").mkdir()
    (tmp_path / "sam" / "encoder.onnx").write_text("half a download")
    film = Film(Perception([], tmp_path, counting_ids(), recorded=True))
    film.play(plain(), 0.2)
    held = draw([Thing(RED, 320, 190, shadow=False)], with_arm(plain(), 325, 250))
    assert film.play(held, 4).topic and "damaged" in caplog.text


def test_a_tube_that_lies_behind_a_box_is_one_thing_but_may_be_two(data, perception):
    (scene,) = (s for s in annotated_scenes(data / "osd") if s.name == "test30")
    things = perception.photo(scene.frame("depth"), "a").objects
    assert len(things) == 2
    for box, noun in zip(scene.boxes, scene.nouns, strict=True):
        (thing,) = (thing for thing in things if masks.overlap(thing.box, box) > 0.7)
        assert thing.clump == (noun == "tube")


@with_models
def test_each_card_of_a_grid_is_an_object(models, data):
    image = read_photo(data / "set_cards/scenes/20170604_134234.jpg")
    assert 11 <= len(Perception([], models, counting_ids()).photo(image, "a").objects) <= 13


@with_models
def test_the_reflection_of_a_person_does_not_hide_what_is_on_a_glass_table(models, data):
    image = read_photo(data / "blocks/images/074.jpg")
    chief = Perception([], models, counting_ids()).photo(image, "a").objects[0]
    assert masks.overlap(chief.box, (151, 268, 332, 443)) > 0.8
