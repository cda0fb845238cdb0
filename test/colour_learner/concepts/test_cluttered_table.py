"""Nouns among real things that hide each other, and that the robot was never taught."""

import pytest

from colour_learner.memory.store import Memory
from colour_learner.values import Label, Lesson
from colour_learner.vision.describing import Describer
from colour_learner.vision.detection.detector import Detection, with_occlusion
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.ids import new_id
from support.scoring import annotated_scenes

NOUNS = ("tin", "pot", "bowl", "mug", "tube")


def views(scenes):
    """Each object's noun and view, from its true mask."""
    describer = Describer([], new_id)
    for scene in scenes:
        detections = with_occlusion([Detection.from_mask(mask) for mask in scene.true_masks()])
        for noun, detection in zip(scene.nouns, detections, strict=True):
            yield noun, describer.view([describer.glance(scene.frame(), detection)])


@pytest.mark.models("dinov2")
def test_a_partly_hidden_tin_is_known_and_a_canister_is_not_taken_for_a_mug(models, data):
    scenes = {scene.name: scene for scene in annotated_scenes(data / "osd")}
    shown = list(views(s for n, s in scenes.items() if n < "test" and set(s.nouns) & set(NOUNS)))
    robot = ConceptLearner(Memory(None), models, {"shape": "default"})
    robot.teach_all(
        Lesson(new_id(), view, (Label("shape", noun),))
        for noun in NOUNS
        for view in [view for word, view in shown if word == noun][:5]
    )
    seen = list(views(scenes[f"test{number}"] for number in (32, 34, 44, 54)))
    assert sum(view.occluded for noun, view in seen if noun == "tin") == 3
    assert sum(noun == "canister" for noun, _ in seen) == 3
    for noun, view in seen:
        belief = robot.believe(view)["shape"]
        assert (belief.answer.word if belief.sure else None) == (noun if noun in NOUNS else None)
