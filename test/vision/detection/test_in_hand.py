"""Things held in a real hand, outlined by the segmentation model."""

import threading

import pytest

from colour_learner.vision.detection.masks import overlap
from colour_learner.vision.detection.segmenter import Segmenter
from colour_learner.vision.images.photos import read_photo
from show_and_tell_app.components.perception import Perception
from support.filming import RED, Film, Thing, counting_ids, draw, plain, with_arm

BOX = (208, 94, 376, 260)


@pytest.fixture
def threads_that_ran_the_model(monkeypatch):
    threads, prepare = [], Segmenter.prepare

    def noting(segmenter, image):
        threads.append(threading.current_thread())
        return prepare(segmenter, image)

    monkeypatch.setattr(Segmenter, "prepare", noting)
    return threads


@pytest.mark.models("sam")
def test_a_pink_cube_is_told_from_the_pink_hand_that_holds_it(models, data):
    scene = Perception([], models, counting_ids()).photo(
        read_photo(data / "blocks/images/028.jpg"), "a"
    )
    assert overlap(scene.objects[0].box, BOX) > 0.8


@pytest.mark.models("sam")
def test_an_easy_photo_does_not_wait_for_the_model(models, threads_that_ran_the_model):
    scene = Perception([], models, counting_ids()).photo(draw([Thing(RED, 300, 200)]), "a")
    assert scene.topic and not threads_that_ran_the_model


@pytest.mark.models("sam")
def test_a_held_thing_is_refined_once_off_the_frame_path(models, data, threads_that_ran_the_model):
    image = read_photo(data / "blocks/images/028.jpg")
    film = Film(Perception([], models, counting_ids()))
    scene = film.play(image, 6)
    film.perception.close()
    assert overlap(scene.object(scene.topic).box, BOX) > 0.8 and film.dialogues == 1
    (thread,) = threads_that_ran_the_model
    assert thread is not threading.current_thread()


def test_a_damaged_model_leaves_colour_to_do_the_work(tmp_path, caplog):
    (tmp_path / "sam").mkdir()
    (tmp_path / "sam" / "encoder.onnx").write_text("half a download")
    film = Film(Perception([], tmp_path, counting_ids()))
    film.play(plain(), 0.2)
    assert film.play(
        draw([Thing(RED, 320, 190, shadow=False)], with_arm(plain(), 325, 250)), 4
    ).topic
    assert "damaged" in caplog.text
