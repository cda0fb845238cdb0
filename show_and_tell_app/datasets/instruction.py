"""Direct instruction: a lesson from a labelled photo, with no dialogue."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

from colour_learner.attributes import words_in
from colour_learner.errors import Refusal
from colour_learner.values import Extent, Label, Lesson, Scene
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.datasets.labels import LabelledPhoto


def lesson_from_photo(
    photo: LabelledPhoto, scene: Scene, learner: ConceptLearner, tutor: str
) -> Lesson:
    """Make a lesson whose ids come from its content, so that learning a set
    twice doubles nothing.
    """
    topic = scene.object(scene.topic)
    if topic is None or topic.view is None:
        raise Refusal(scene.problem or f"no object was found in {photo.file}")
    labels = labels_of(photo.truth, learner.visible_attributes(topic.view))
    if not labels:
        raise Refusal(f"{photo.file} has no label that the robot can learn from it")
    view_id = _content_id(topic.view.samples[0].png)
    lesson_id = _content_id(repr((view_id, labels, tutor)).encode())
    return Lesson(lesson_id, replace(topic.view, id=view_id), labels, tutor)


def labels_of(truth: Mapping[str, str], attributes: Sequence[str]) -> tuple[Label, ...]:
    return tuple(
        Label(attribute, word, extent=Extent.ALSO if index else Extent.MAIN)
        for attribute in attributes
        for index, word in enumerate(words_in(attribute, truth.get(attribute, "")))
    )


def _content_id(content: bytes) -> str:
    return str(uuid.UUID(bytes=sha256(content).digest()[:16], version=5))
