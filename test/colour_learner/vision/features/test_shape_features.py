"""Shape does not depend on place, size, turn or colour, with or without the pretrained model."""

import cv2
import numpy as np
import pytest

from colour_learner.concepts.learner import Example
from colour_learner.concepts.learners import make_learner
from colour_learner.values import Label, Lesson, View
from colour_learner.vision.detection import masks
from colour_learner.vision.features.registry import default_feature, load_feature
from colour_learner.vision.samples import Region, cut_sample
from show_and_tell_app.studies.lesson import blank_learner
from show_and_tell_app.table import SHAPES, Setting, Table, Thing
from show_and_tell_app.table.table import PAINTS

SYMBOLS = {
    "diamond": [(-90, 0), (0, -45), (90, 0), (0, 45)],
    "oblong": [(-90, -45), (90, -45), (90, 45), (-90, 45)],
    "triangle": [(-80, 50), (80, 50), (0, -80)],
}


@pytest.fixture(params=["shape", pytest.param("embedding", marks=pytest.mark.models("dinov2"))])
def folder(request, tmp_path):
    return request.getfixturevalue("models") if request.param == "embedding" else tmp_path


@pytest.fixture
def measure(folder):
    feature = default_feature("shape", folder)

    def of(image, mask):
        return feature.extract([cut_sample(image, masks.region(mask))])

    return of


def solid(shape, colour="red", degrees=0, scale=1, shift=0):
    thing = Thing(colour, shape, PAINTS[colour], place=(320, 290), turn=30)
    shown = Table(0).picture([thing], Setting()).objects[0]
    matrix = cv2.getRotationMatrix2D((320, 240), degrees, scale) + np.array([0, 0, shift])
    moved = cv2.warpAffine(np.dstack([shown.image, shown.mask * np.uint8(255)]), matrix, (640, 480))
    return np.ascontiguousarray(moved[..., :3]), moved[..., 3] > 127


def symbol(name, fill):
    corners = [np.array(SYMBOLS[name]) + 120]
    mask = cv2.fillPoly(np.zeros((240, 240), np.uint8), corners, 1) > 0
    image = np.full((240, 240, 3), 235, np.uint8)
    inked = {"solid": mask, "striped": mask & (np.arange(240) % 8 < 3), "outlined": mask & False}
    image[inked[fill]] = (40, 40, 200)
    return cv2.polylines(image, corners, True, (40, 40, 200), 7), mask


def taught(examples):
    learner = make_learner("default")
    learner.learn_all([Example(str(n), vector, word) for n, (word, vector) in enumerate(examples)])
    return learner


def best(learner, vector):
    confidences = learner.predict(vector).confidences
    return max(confidences, key=confidences.get)


@pytest.mark.parametrize(
    "changes",
    [
        [{"shift": 73}],
        [{"scale": 0.5}, {"scale": 2}],
        [{"colour": "yellow"}, {"colour": "blue"}],
    ],
    ids=["place", "size", "colour"],
)
def test_a_change_moves_it_far_less_than_another_shape_does(measure, changes):
    cube, cylinder, cone = (measure(*solid(shape)) for shape in ("cube", "cylinder", "cone"))
    gap = min(np.linalg.norm(cylinder - other) for other in (cube, cone))
    for change in changes:
        for shape, before in (("cube", cube), ("cylinder", cylinder)):
            assert np.linalg.norm(measure(*solid(shape, **change)) - before) < 0.45 * gap


@pytest.mark.parametrize("degrees", [25, 90, 180, 225])
def test_one_lesson_is_enough_to_be_sure_of_the_same_thing_turned(folder, degrees):
    def view(name, **change):
        image, mask = solid(name, **change)
        return View(f"{name} {change}", (cut_sample(image, masks.region(mask)),))

    learner, names = blank_learner("default", ["shape"], folder), ("cube", "cylinder", "cone")
    for name in names:
        learner.teach(Lesson(name, view(name), (Label("shape", name),)))
    for name in names:
        belief = learner.believe(view(name, degrees=degrees))["shape"]
        assert belief.answer.word == name
        assert belief.sure or degrees == 225  # Midway between quarter turns, the model may doubt.


def test_one_example_teaches_each_of_the_tables_shapes(measure):
    table = Table(1)

    def look(shape):
        shown = table.next(shape=shape)
        return measure(shown.image, shown.mask)

    learner = taught([(shape, look(shape)) for shape in SHAPES])
    assert [best(learner, look(shape)) for shape in SHAPES * 3] == list(SHAPES * 3)
    assert not learner.predict(look("bar")).fits


def test_a_symbol_keeps_its_shape_however_it_is_filled(measure):
    fills = ("solid", "striped", "outlined")
    pairs = zip(SYMBOLS, fills, strict=True)
    learner = taught([(name, measure(*symbol(name, fill))) for name, fill in pairs])
    for name in SYMBOLS:
        assert {best(learner, measure(*symbol(name, fill))) for fill in fills} == {name}


def test_a_ring_is_not_a_disc(measure):
    def round_thing(radius, hole):
        distance = np.hypot(*np.mgrid[-99:100, -99:100])
        mask = (distance < radius) & (distance >= hole * radius)
        return measure(np.full((199, 199, 3), 120, np.uint8), mask)

    disc = round_thing(90, 0)
    gap = np.linalg.norm(round_thing(90, 0.5) - disc)
    assert gap > 3 * np.linalg.norm(round_thing(50, 0) - disc)


ODD_MASKS = {
    "pixel": np.ones((1, 1), bool),
    "row": np.ones((1, 128), bool),
    "column": np.ones((500, 2), bool),
    "diagonal": np.eye(128, dtype=bool),
    "specks": np.arange(128 * 128).reshape(128, 128) % 5461 == 0,
    "chequers": np.indices((40, 40)).sum(axis=0) % 2 == 0,
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ODD_MASKS)
def test_any_mask_gives_a_bounded_vector(measure, name, tmp_path):
    mask = ODD_MASKS[name]
    black = np.zeros((*mask.shape, 3), np.uint8)
    assert np.linalg.norm(measure(black, mask)) < 10
    sample = cut_sample(black, Region((0, 0, *mask.shape[::-1]), mask))
    assert np.linalg.norm(load_feature("phow", tmp_path).extract([sample])) < 1.01
