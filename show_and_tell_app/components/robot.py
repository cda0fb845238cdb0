"""The whole robot in one process, with its components calling each other directly."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import RLock
from typing import Self

from colour_learner.errors import Refusal
from colour_learner.values import Box, Finding, Scene
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image
from dialogue_manager.acts import Turn, Utterance
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.components.dialogue_policy import DialoguePolicy
from show_and_tell_app.components.settings import (
    DialogueSettings,
    LearnerSettings,
    PerceptionSettings,
)
from show_and_tell_app.components.source_selector import Photo, SourceSelector
from show_and_tell_app.ids import new_id
from show_and_tell_app.knowledge.search import LEAST_CONFIDENCE


class Robot:
    """Any thread may call it. Listeners run under its lock, in order, and must be quick."""

    def __init__(
        self,
        perception: PerceptionSettings,
        learner: LearnerSettings,
        dialogue: DialogueSettings,
        clock: Callable[[], float] = time.monotonic,
        recorded: bool = False,
    ) -> None:
        """Build the components. With `recorded`, frames wait for the models, to be repeatable."""
        self.lock = RLock()
        """Hold it to use `learner` or `sources` directly."""
        self.learner = ConceptLearner.from_settings(learner, background=True)
        self.dialogue = DialoguePolicy(dialogue, self.learner)
        self.dialogue.begin_session(dialogue.tutor, learner)
        self.sources = SourceSelector(
            perception, list(self.learner.features.values()), clock, recorded
        )
        self.utterance_listeners: list[Callable[[Utterance], None]] = []
        self.turn_listeners: list[Callable[[Turn], None]] = [self._correct_perception]
        self.scene_listeners: list[Callable[[Image | None, Scene], None]] = []
        self._clock = clock
        self._recalled_revision = -1
        self._unannounced: deque[Turn] = deque()

    def show(self, photo: Photo | Callable[[], Frame]) -> Turn:
        with self.lock:
            self._catch_up()
            self._recall_pointed_things()
            photo_id = new_id()
            return self._process_scene(self.sources.show(photo, photo_id)) or Turn(photo_id)

    def see(self, frame: Frame, webcam: bool = False) -> Turn | None:
        with self.lock:
            self._recall_pointed_things()
            scene = self.sources.see_webcam(frame) if webcam else self.sources.see(frame)
            return self._process_scene(scene) if scene else None

    def attend(self, target: str | Box) -> Turn | None:
        with self.lock:
            return self._process_scene(self.sources.attend(target))

    def find(self, phrase: str, least_confidence: float = LEAST_CONFIDENCE) -> Finding:
        with self.lock:
            self._catch_up()
            return self.learner.find(phrase, least_confidence)

    def hear(self, utterance: Utterance) -> Turn:
        with self.lock:
            for listener in self.utterance_listeners:
                listener(utterance)
            self._catch_up()
            turn = self.dialogue.hear(utterance, self._clock())
            self.refresh()
            self._announce(turn)
            return turn

    def hear_typed(self, text: str) -> Turn:
        return self.hear(Utterance(new_id(), text))

    def tick(self) -> None:
        """Let questions lapse and notice other writers. Call it about once a second."""
        with self.lock:
            self._catch_up()
            self._announce(self.dialogue.tick(self._clock()))

    def refresh(self) -> None:
        """Tell the scene's listeners what the robot makes of it now."""
        with self.lock:
            if self.scene_listeners and (scene := self.learner.reinterpret()):
                self._publish(scene)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.sources.close()
            self.dialogue.close()
            self.learner.close()

    def _catch_up(self) -> None:
        # What is known still answers, and the next lesson reports whatever is wrong with the file.
        with suppress(Refusal):
            self.learner.refresh()

    def _recall_pointed_things(self) -> None:
        if self._recalled_revision != self.learner.revision:
            self._recalled_revision = self.learner.revision
            with suppress(Refusal):
                self.sources.recall_from(self.learner.memory)

    def _correct_perception(self, turn: Turn) -> None:
        if scene := self.sources.follow(turn):
            self._process_scene(scene)

    def _process_scene(self, scene: Scene) -> Turn | None:
        """Interpret a scene, pass it to the listeners and the dialogue, and return the turn."""
        scene = self.learner.interpret(scene)
        self._publish(scene)
        turn = self.dialogue.see(scene, self._clock())
        self._announce(turn)
        return turn

    def _publish(self, scene: Scene) -> None:
        for listener in self.scene_listeners:
            listener(self.sources.image, scene)

    def _announce(self, turn: Turn | None) -> None:
        """Pass a turn to the listeners. One that they cause waits until all have heard this one."""
        if turn is None:
            return
        self._unannounced.append(turn)
        if len(self._unannounced) > 1:
            return
        try:
            while self._unannounced:
                for listener in self.turn_listeners:
                    listener(self._unannounced[0])
                self._unannounced.popleft()
        finally:
            self._unannounced.clear()
        if turn.text and (target := self.dialogue.turned_to):
            self.attend(target)
