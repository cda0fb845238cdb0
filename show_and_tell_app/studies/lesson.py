"""The fast lesson loop: the real conversation, learner and tutor, on photos measured once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from colour_learner.attributes import ATTRIBUTES, Count, words_in
from colour_learner.concepts.learners import feature_for
from colour_learner.errors import Refusal
from colour_learner.memory.store import Memory
from colour_learner.values import Belief, Scene, SceneObject, View
from colour_learner.vision.features.registry import Feature
from dialogue_manager.acts import Turn, Utterance
from dialogue_manager.conversation import Conversation
from dialogue_manager.policies.policy import Policy
from dialogue_manager.tutor.simulated import SimulatedTutor
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.datasets.labelled_scenes import labelled_scenes
from show_and_tell_app.datasets.labels import LabelledPhoto

TEST_EVERY = 10
"""Objects between tests, as in the 2017 paper."""


@dataclass(frozen=True)
class Specimen:
    """An object's true words, and its measured view."""

    truth: Mapping[str, str]
    view: View | None
    """None where no object was found."""

    @classmethod
    def of(cls, truth: Mapping[str, str], scene: Scene) -> "Specimen":
        if scene.problem:
            raise Refusal(scene.problem)
        topic = scene.object(scene.topic)
        return cls(truth, topic.view if topic else None)


@dataclass(frozen=True)
class Score:
    step: int
    """Objects shown so far."""
    accuracy: float
    cost: float


def measure(
    photos: Sequence[LabelledPhoto], features: Iterable[Feature], models: Path
) -> dict[LabelledPhoto, Specimen]:
    scenes = labelled_scenes(photos, list(features), models)
    return {
        photo: Specimen.of(photo.truth, scene) for photo, scene in zip(photos, scenes, strict=True)
    }


def blank_learner(
    learner: str, attributes: Sequence[str], models: Path, features_of: str | None = None
) -> ConceptLearner:
    """Make a learner with no words.

    With `features_of` it reads another's features, for an ablation.
    """
    features = {name: feature_for(features_of or learner, name, models) for name in attributes}
    learners = dict.fromkeys(attributes, learner)
    return ConceptLearner(Memory(None), models, learners, features=features)


def accuracy(knowledge: ConceptLearner, test: Sequence[Specimen]) -> float:
    """Return the share of labels that the robot gets right. "No word" and "no object" are wrong."""
    right = 0
    for specimen in test:
        beliefs = knowledge.believe(specimen.view) if specimen.view else {}
        right += sum(is_right(n, beliefs.get(n, Belief()), t) for n, t in specimen.truth.items())
    return right / sum(len(specimen.truth) for specimen in test)


def is_right(attribute: str, belief: Belief, truth: str) -> bool:
    """Score one belief. Traits must all be right, as must colours where the truth has several."""
    words = words_in(attribute, truth)
    if len(words) > 1 or ATTRIBUTES[attribute].count is Count.ANY:
        return set(belief.words) == set(words)
    return belief.answer is not None and belief.answer.word == truth


class SimulatedSession:
    """A robot and a simulated tutor. No time passes, so no question lapses."""

    def __init__(
        self, knowledge: ConceptLearner, policy: Policy, tutor: SimulatedTutor, seed: int
    ) -> None:
        self._knowledge = knowledge
        self._tutor = tutor
        self._ids = map(str, count())
        self._conversation = Conversation(
            knowledge, policy, list(knowledge.features), self._new_id, seed
        )

    def teach(self, specimen: Specimen) -> list[Turn]:
        """Hold the whole dialogue about one object, and return the robot's turns."""
        thing = SceneObject(self._new_id(), (0, 0, 1, 1), view=specimen.view)
        objects, topic = ((thing,), thing.id) if specimen.view else ((), None)
        scene = self._knowledge.interpret(Scene(objects, topic, self._new_id(), still=True))
        self._tutor.show(specimen.truth)
        first = self._conversation.see(scene, now=0.0)
        turns = [first] if first else []
        while turns and topic and _goes_on(turns[-1]):
            if not (text := self._tutor.reply(turns[-1].text)):
                break
            turns.append(self._conversation.hear(Utterance(self._new_id(), text), now=0.0))
        return turns

    def run(self, lesson: Sequence[Specimen], test: Sequence[Specimen]) -> list[Score]:
        """Teach each object in turn, with a test after every `TEST_EVERY`."""
        scores: list[Score] = []
        tested_revision, latest = None, 0.0
        for step, specimen in enumerate(lesson, 1):
            self.teach(specimen)
            if step % TEST_EVERY == 0:
                if tested_revision != self._knowledge.revision:
                    tested_revision = self._knowledge.revision
                    latest = accuracy(self._knowledge, test)
                scores.append(Score(step, latest, self._tutor.cost))
        return scores

    def _new_id(self) -> str:
        return next(self._ids)


def _goes_on(turn: Turn) -> bool:
    """Tell whether the robot has more to ask, answer or listen for.

    As in the paper, it ends if not.
    """
    return any(act.act not in ("ack", "describe") for act in turn.acts)
