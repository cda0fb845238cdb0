"""What the page shows of the memory, and export and import."""

import json
from contextlib import closing

import pytest

from colour_learner.errors import Refusal
from colour_learner.values import Operation, Scene, SceneObject
from show_and_tell_app.knowledge.archive import Archive
from show_and_tell_app.knowledge.inspector import Inspector, dispatch
from show_and_tell_app.table import Table
from support.app import edit, lesson_on, open_learner, view_of
from support.page import Served

THINGS = [("red", "cube"), ("green", "ball"), ("blue", "star")]


def lessons(repeats):
    table = Table(1)
    return [lesson_on(table.next(*thing)) for thing in THINGS * repeats]


@pytest.fixture
def learner():
    learner = open_learner()
    learner.teach_all(lessons(4))
    return learner


def test_the_nearest_examples_share_the_objects_colour(learner):
    view = view_of(Table(2).next("green", "cube"))
    learner.interpret(Scene((SceneObject("thing", (0, 0, 1, 1), view=view),)))
    inspector = Inspector(learner)
    nearest = inspector.nearest(view.id)["colour"]
    assert [near["words"] for near in nearest[:3]] == [["green"]] * 3
    assert nearest == sorted(nearest, key=lambda near: near["distance"])
    edit(learner, Operation.FORGET_EXAMPLE, "green", nearest[0]["view"])
    assert inspector.nearest(view.id)["colour"][0] == nearest[1]


def test_the_colour_map_names_what_was_taught_and_not_the_rest(learner):
    inspector = Inspector(learner)
    cells = [cell for row in (3, 4, 5, 6) for cell in inspector.colour_row(row)]

    def word_at(*wanted):
        def distance(cell):
            paint = bytes.fromhex(cell["paint"][1:])
            return sum((a - b) ** 2 for a, b in zip(paint, wanted, strict=True))

        return min(cells, key=distance)["word"]

    assert word_at(190, 35, 35) == "red"
    assert word_at(35, 150, 60) == "green"
    assert word_at(35, 75, 190) == "blue"
    assert word_at(128, 128, 128) is None
    edit(learner, Operation.FORGET_ALL)
    assert {cell["word"] for cell in inspector.colour_row(4)} == {None}


def test_the_inspector_answers_nothing_private(learner):
    for question in ("_taught", "__init__", "nothing", *Archive(learner).handlers):
        with pytest.raises(Refusal, match="no answer"):
            dispatch(Inspector(learner).handlers, question, {})


def test_an_export_moves_every_lesson_and_a_damaged_one_moves_none(served):
    with served.robot.lock:
        served.robot.learner.teach_all(lessons(4))
    export = served.request("api/export")[1]
    *lines, last, count = export.splitlines(keepends=True)
    broken = json.loads(last)
    broken["view"]["samples"][0]["png"] = "AAAA"
    damaged = b"".join([*lines, json.dumps(broken).encode(), b"\n", count])
    with closing(Served()) as other:
        status, reason = other.request("api/import_lessons?name=old.jsonl", damaged)
        assert (status, other.words()) == (400, {})
        assert b"old.jsonl is damaged" in reason
        for added in (12, 0):
            assert json.loads(other.request("api/import_lessons", export)[1]) == {"added": added}
        assert other.words() == served.words()


def test_an_import_that_another_interrupts_stores_nothing(learner):
    pupil = open_learner()
    archive, part = Archive(pupil), Archive(learner).export_part("out", True)
    archive.import_part("mine", True, part, "a file")
    archive.import_part("theirs", True, part, "a file")
    with pytest.raises(Refusal, match="cut short"):
        archive.finish_import("mine", "")
    assert pupil.words() == ()


def test_a_forgotten_picture_is_not_shown(learner):
    view = learner.examples("colour", "red")[0]
    assert Archive(learner).picture(view)
    edit(learner, Operation.FORGET_ALL)
    with pytest.raises(Refusal, match="no longer has"):
        Archive(learner).picture(view)
