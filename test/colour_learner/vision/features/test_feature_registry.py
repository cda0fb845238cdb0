"""Features are found by name, and the pretrained model is used once it is there."""

import shutil

import numpy as np
import pytest

from colour_learner.errors import Refusal
from colour_learner.memory.store import Memory
from colour_learner.values import Label, Lesson, View
from colour_learner.vision.features.registry import default_feature, load_feature
from colour_learner.vision.samples import cut_sample
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.table import Table


def sample(shape, seed=0):
    shown = Table(seed).next(shape=shape)
    return cut_sample(shown.image, shown.region)


@pytest.mark.parametrize("name", ["hsv", "lab", "colour", "phow", "shape"])
def test_a_views_vector_is_the_mean_over_its_samples(name, tmp_path):
    feature, samples = load_feature(name, tmp_path), [sample("cube"), sample("cone", 1)]
    both = feature.extract(samples)
    assert feature.key.startswith(f"{name}.")
    assert both.dtype == np.float32
    assert both == pytest.approx(sum(feature.extract([one]) for one in samples) / 2, abs=1e-4)


def test_unknown_names_and_empty_views_are_refused(tmp_path):
    with pytest.raises(Refusal, match=r"unknown feature 'samples'.*phow"):
        load_feature("samples", tmp_path)
    with pytest.raises(Refusal, match="unknown attribute 'smell'"):
        default_feature("smell", tmp_path)
    with pytest.raises(Refusal, match="no picture"):
        load_feature("shape", tmp_path).extract([])


@pytest.mark.parametrize("content", [None, b"", b"half a download"])
def test_a_damaged_model_is_refused_with_the_remedy(tmp_path, content):
    pytest.importorskip("onnxruntime")
    (tmp_path / "dinov2").mkdir()
    if content is not None:
        (tmp_path / "dinov2" / "model.onnx").write_bytes(content)
    with pytest.raises(Refusal, match=r"dinov2.*models install"):
        default_feature("shape", tmp_path)


@pytest.mark.models("dinov2")
def test_copying_the_model_in_and_deleting_it_keeps_every_lesson(models, tmp_path):
    memory, folder, shapes = Memory(None), tmp_path / "models", ["cube", "cone", "star"]

    def restart():
        knowledge = ConceptLearner(memory, folder, {"shape": "default"})
        views = [View(f"new {shape}", (sample(shape, 1),)) for shape in shapes]
        words = [knowledge.believe(view)["shape"].guesses[0].word for view in views]
        return knowledge.features["shape"].key.split(".")[0], words

    knowledge = ConceptLearner(memory, folder, {"shape": "default"})
    for shape in shapes:
        knowledge.teach(Lesson(shape, View(shape, (sample(shape),)), (Label("shape", shape),)))
    shutil.copytree(models / "dinov2", folder / "dinov2")
    assert restart() == ("embedding", shapes)
    shutil.rmtree(folder)
    assert restart() == ("shape", shapes)
