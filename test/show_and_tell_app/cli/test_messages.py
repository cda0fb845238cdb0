"""What the commands say when something is amiss. They run in this process, which is quick."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess

import cv2
import numpy as np
import pytest

from colour_learner.vision.detection.detector import Segmentation
from show_and_tell_app.cli.json_lesson import JsonLesson
from show_and_tell_app.cli.main import main
from show_and_tell_app.components.robot import Robot
from show_and_tell_app.components.settings import (
    DialogueSettings,
    LearnerSettings,
    PerceptionSettings,
)
from show_and_tell_app.table import Table
from support.app import json_lines, save_photo


@pytest.fixture(autouse=True)
def photo(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOW_AND_TELL_MODELS", str(tmp_path / "no models"))
    monkeypatch.chdir(tmp_path)
    save_photo("a.png", Table(4).next("red", "cube").image)


@pytest.fixture
def taught(tmp_path):
    (tmp_path / "labels.csv").write_text("file,colour,shape,individual\na.png,red,cube,sako\n")
    assert run("learn", "labels.csv").returncode == 0


def run(*arguments):
    arguments = [*map(str, arguments), "--memory", "robot.db"]
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
        main(arguments)
    return CompletedProcess(arguments, ended.value.code, out.getvalue(), err.getvalue())


def test_the_columns_of_words_stay_apart_and_in_line(taught):
    lines = run("words").stdout.splitlines()
    assert ["individual", "sako", "1", "example"] in [line.split() for line in lines]
    assert len({line.index("1 example") for line in lines}) == 1


@pytest.mark.parametrize(
    "phrase", ["the red one", "the cube that is not red", "the cube left of the red one"]
)
def test_find_says_that_a_word_s_attribute_is_off(taught, phrase):
    (line,) = json_lines(run("find", phrase, "a.png", "--json", "--attributes", "shape"))
    assert (line["status"], line["matches"]) == ("not_understood", [])
    assert '"red" is a word of the attribute colour, which is off' in line["reason"]


def test_find_gives_a_json_line_for_an_unreadable_image():
    result = run("find", "the cube", "nope.jpg", "--json")
    (line,) = json_lines(result)
    assert (result.returncode, line["status"], line["matches"]) == (1, "no_fresh_frame", [])
    assert "nope.jpg" in line["error"]


def test_find_says_that_an_empty_phrase_names_nothing():
    assert "names no object" in run("find", "", "a.png").stdout


def test_a_json_search_honours_least_confidence(taught):
    replies = []
    with Robot(
        PerceptionSettings(), LearnerSettings(memory="robot.db"), DialogueSettings()
    ) as robot:
        lesson = JsonLesson(robot, replies.append)
        lesson.answer('{"show": "a.png"}')
        for least in (None, 0.9, 1, 2, "high", True):
            lesson.answer(json.dumps({"find": "sako", "least_confidence": least}))
    assert [reply["status"] for reply in replies[1:4]] == ["found", "found", "absent"]
    assert ["from 0 to 1" in reply["error"] for reply in replies[4:]] == [True] * 3


@pytest.mark.parametrize("file, fault", [("d.jpg", "is a JPEG"), ("d.png", "has only 8 bits")])
def test_a_wrong_depth_file_is_called_what_it_is(file, fault):
    cv2.imwrite(file, np.full((480, 640), 90, np.uint8))
    assert fault in run("describe", "a.png", "--depth", file).stderr


def test_a_model_that_was_never_installed_is_not_to_be_deleted():
    message = run("describe", "a.png", "--detector", "model").stderr
    assert "is not installed" in message and "delete" not in message


def test_clutter_out_of_reach_does_not_call_for_the_models(data):
    photo = data / "osd/rgb/learn36.jpg"
    assert "models would help" in run("describe", photo).stderr
    depth = ["--depth", data / "osd/depth", "--intrinsics", "525,525,319.5,239.5"]
    result = run("describe", photo, *depth, "--reach", 0.3)
    assert ("no objects" in result.stdout, result.stderr) == (True, "")


class ReturnsList:
    def __init__(self, models, reach):
        pass

    def detect(self, frame):
        return []


class ReturnsMasks(ReturnsList):
    def detect(self, frame):
        return Segmentation((frame.image[..., 0] > 0,))


@pytest.mark.parametrize("name, returned", [("ReturnsList", "list"), ("ReturnsMasks", "ndarray")])
def test_a_detector_that_returns_the_wrong_type_is_refused(name, returned):
    result = run("describe", "a.png", "--detector", f"{__name__}:{name}")
    assert result.returncode == 1
    assert f"{name}.detect must return a Segmentation" in result.stderr
    assert returned in result.stderr
