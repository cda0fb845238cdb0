"""A user's own learner, feature and detector are named as `module:Name`, with no edit here."""

import json
from contextlib import closing

import pytest

from colour_learner.concepts.learners import make_learner
from colour_learner.errors import Refusal
from colour_learner.vision.features.registry import load_feature
from colour_learner.vision.samples import cut_sample
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.components.settings import LearnerSettings, PerceptionSettings
from show_and_tell_app.table import Table
from support.app import cli, save_photo
from support.filming import Film, counting_ids, plain

PLUGINS = """
import numpy as np

from colour_learner.concepts.learner import Learner, Prediction
from colour_learner.vision.detection.detector import Detection, Segmentation

VERSION = 3


class FixedBox:
    def __init__(self, models, reach):
        pass

    def detect(self, frame):
        mask = np.zeros(frame.image.shape[:2], bool)
        mask[100:180, 120:220] = True
        return Segmentation((Detection.from_mask(mask),))


class LastWord(Learner):
    word = None

    def learn(self, example):
        self.word = example.word

    def predict(self, features):
        return Prediction({self.word: 1.0} if self.word else {}, bool(self.word), 0.0, 0.0)


def height(models):
    return lambda patch: np.array([patch.mask.shape[0]])
"""
BOX = (120, 100, 220, 180)


@pytest.fixture(autouse=True)
def plugins(tmp_path, monkeypatch):
    (tmp_path / "my_plugins.py").write_text(PLUGINS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")


def test_a_users_detector_and_learner_serve_a_lesson(tmp_path):
    photo = save_photo(tmp_path / "empty.png", plain())
    requests = [{"show": str(photo)}, {"say": "it's a red cube"}, {"say": "what colour is it?"}]
    result = cli(
        *("teach", "--json", "--memory", ":memory:"),
        *("--detector", "my_plugins:FixedBox", "--learner", "my_plugins:LastWord"),
        text="".join(f"{json.dumps(request)}\n" for request in requests),
    )
    assert result.returncode == 0, result.stderr
    turns = [json.loads(line) for line in result.stdout.splitlines()]
    assert tuple(turns[0]["topic"]["box"]) == BOX
    assert "red" in turns[-1]["text"]


def test_a_users_detector_segments_a_camera_stream(tmp_path):
    settings = PerceptionSettings(detector="my_plugins:FixedBox")
    with closing(Perception([], tmp_path, counting_ids(), settings, recorded=True)) as perception:
        scene = Film(perception).play(plain(), seconds=2)
    assert [tuple(thing.box) for thing in scene.objects] == [BOX]


def test_a_users_feature_takes_its_version_from_its_module(tmp_path):
    shown = Table(0).next()
    feature = load_feature("my_plugins:height", tmp_path)
    assert (feature.key, feature.name) == ("my_plugins:height.3", "my_plugins:height")
    assert feature.extract([cut_sample(shown.image, shown.region)])[0] > 0


def test_a_bad_name_is_refused_with_the_cause(tmp_path):
    with pytest.raises(Refusal, match=r"unknown learner 'deep'.*sgd.*module:Class"):
        LearnerSettings(learner="deep")
    with pytest.raises(Refusal, match=r"unknown detector 'yolo'.*contrast"):
        PerceptionSettings(detector="yolo")
    with pytest.raises(Refusal, match="not a Learner"):
        make_learner("fractions:Fraction")
    with pytest.raises(Refusal, match="no VERSION"):
        load_feature("pathlib:Path", tmp_path)
