"""The component that owns the memory, and names and finds the objects of a scene."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from colour_learner.concepts.individuals import in_one_place
from colour_learner.grounding.query import Viewpoint
from colour_learner.grounding.resolver import Resolver
from colour_learner.memory.store import Memory
from colour_learner.values import (
    Belief,
    Finding,
    Label,
    Mode,
    Scene,
    Support,
    View,
)
from colour_learner.vision.features.registry import Feature
from dialogue_manager.language.glossary import Glossary
from show_and_tell_app.components.settings import LearnerSettings
from show_and_tell_app.knowledge.lesson_keeper import LessonKeeper
from show_and_tell_app.knowledge.meanings import Meanings
from show_and_tell_app.knowledge.search import LEAST_CONFIDENCE, is_fresh, search
from show_and_tell_app.locations import models_folder


class ConceptLearner(LessonKeeper):
    """Adds the current scene to the stored lessons. It is the conversation's `Knowledge`."""

    def __init__(
        self,
        memory: Memory,
        models: Path,
        learners: Mapping[str, str],
        clock: Callable[[], float] = time.monotonic,
        features: Mapping[str, Feature] | None = None,
        namespace: str = "/",
        background: bool = False,
    ) -> None:
        """Load the memory. `features` replaces what each learner would read, for an ablation."""
        super().__init__(
            memory, Meanings(memory, models, learners, features), namespace, background
        )
        self.features = self.meanings.features
        self.measurer = self.meanings.measurer
        self.scene: Scene | None = None
        """The newest scene, with the beliefs that were held when it was last interpreted."""
        self.viewpoint = Viewpoint.SAME
        self._glossary = Glossary(())
        self._clock = clock
        self._seen_at = 0.0
        self._in_sight: dict[str, tuple[View, int, Mapping[str, Belief]]] = {}
        """By view id: the measured view, and its beliefs with the revision that they date from."""

    @classmethod
    def from_settings(cls, settings: LearnerSettings, **options: Any) -> "ConceptLearner":
        learner = cls(Memory(settings.memory_path), models_folder(), settings.learners, **options)
        learner.mode, learner.viewpoint = Mode(settings.mode), Viewpoint(settings.viewpoint)
        return learner

    @property
    def scene_age(self) -> float:
        """Seconds since the scene arrived. Its stamp is not used, as clocks may disagree."""
        return self._clock() - self._seen_at

    def visible_attributes(self, view: View) -> list[str]:
        return self.meanings.visible_attributes(view)

    def interpret(self, scene: Scene) -> Scene:
        """Add beliefs to the scene's settled objects, and keep it as the one that `find` uses."""
        self._seen_at = self._clock()
        self.scene = scene
        return self.reinterpret() or scene

    def reinterpret(self) -> Scene | None:
        """Bring the newest scene's beliefs up to date with what is known now, and return it."""
        if self.scene is None:
            return None
        in_sight, objects = {}, []
        for thing in self.scene.objects:
            if thing.view:
                view, revision, beliefs = self._in_sight.get(thing.view.id, (thing.view, -1, {}))
                if revision != self.revision:
                    view = self.measurer.measured(view, self.meanings.features_in_use())
                    beliefs = self.believe(view)
                in_sight[view.id] = view, self.revision, beliefs
                if thing.clump or thing.changing:  # `find` would be unsure of it too.
                    beliefs = {name: _doubted(belief) for name, belief in beliefs.items()}
                thing = replace(thing, view=view, beliefs=beliefs)
            objects.append(thing)
        self._in_sight, self.scene = in_sight, replace(self.scene, objects=tuple(objects))
        return self.scene

    def find(
        self,
        phrase: str,
        least_confidence: float = LEAST_CONFIDENCE,
        greatest_age: float | None = None,
    ) -> Finding:
        """Look for a phrase in the newest scene, unless that is over `greatest_age` seconds old.

        By default a photo never grows too old, and a camera's frame soon does.
        """
        scene = self.reinterpret()
        if self._glossary.words is not self.words():
            self._glossary = Glossary(self.words())
        resolver = None
        if scene and is_fresh(scene, self.scene_age, greatest_age):
            resolver = Resolver(scene, self.supports, self.viewpoint, scene.topic)
        return search(phrase, self._glossary, resolver, least_confidence, self.features)

    def supports(self, views: Sequence[View], label: Label) -> list[Support]:
        """Say how well a label fits each of the views of one scene."""
        supports = [self.support(view, label) for view in views]
        is_name = label.applies and self.meanings.names_individuals(label.attribute)
        return in_one_place(supports) if is_name else supports


def _doubted(belief: Belief) -> Belief:
    words = {word: replace(support, sure=False) for word, support in belief.words.items()}
    return replace(belief, sure=False, words=words)
