"""The component that talks: the conversation, with the tutor's name and the study log."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from colour_learner.errors import Refusal
from colour_learner.values import Scene
from dialogue_manager.acts import Command, Turn, Utterance
from dialogue_manager.conversation import Conversation
from dialogue_manager.knowledge import Knowledge
from dialogue_manager.policies.registry import make_policy
from show_and_tell_app.components.settings import DialogueSettings, LearnerSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.studies.turn_log import TurnLog

BLIND_AFTER = 2.0
"""Seconds without a frame after which the last scene is no longer taken to be in view."""


class DialoguePolicy:
    """What the `dialogue_policy` node and the in-process robot both run."""

    def __init__(
        self,
        settings: DialogueSettings,
        knowledge: Knowledge,
        to_target_frame: Callable[[Command], Command] | None = None,
    ) -> None:
        self._settings = settings
        self._tutor = settings.tutor
        self._log: TurnLog | None = None
        self._scene = Scene()
        self._seen_at = 0.0
        self._conversation = Conversation(
            knowledge,
            make_policy(settings.policy, settings.seed),
            settings.attribute_names,
            new_id,
            settings.seed,
            settings.patience,
            to_target_frame,
        )

    @property
    def turned_to(self) -> str | None:
        """An object that the talk has moved to, and that perception should now attend to."""
        scene, topic = self._scene, self._conversation.topic
        return topic if not scene.still and topic != scene.topic and scene.object(topic) else None

    def begin_session(self, tutor: str, learner: LearnerSettings) -> None:
        """Start a session, with a log of its own, in which this tutor teaches that learner."""
        self._tutor = tutor
        self.close()
        if (settings := self._settings).log:
            self._log = TurnLog(
                Path(settings.log).expanduser(),
                tutor,
                settings.policy,
                settings.seed,
                learner.memory_path,
                learner.learners,
            )

    def see(self, scene: Scene, now: float) -> Turn | None:
        self._scene, self._seen_at = scene, now
        turn = self._conversation.see(scene, now)
        return turn and self._logged(turn)

    def hear(self, utterance: Utterance, now: float) -> Turn:
        named = replace(utterance, tutor=utterance.tutor or self._tutor)
        self._drop_stale_scene(now)
        turn = self._conversation.hear(named, now)
        overheard = not (utterance.addressed or turn.heard or turn.text)
        return turn if overheard else self._logged(turn)

    def tick(self, now: float) -> Turn | None:
        turn = self._drop_stale_scene(now) or self._conversation.tick(now)
        return turn and self._logged(turn)

    def close(self) -> None:
        log, self._log = self._log, None
        if log:
            log.close()

    def _drop_stale_scene(self, now: float) -> Turn | None:
        """Empty the scene once frames stop, since its objects may have been swapped unseen."""
        if self._scene.still or not self._scene.objects or now - self._seen_at < BLIND_AFTER:
            return None
        self._scene = replace(self._scene, objects=(), topic=None, width=0, height=0)
        return self._conversation.see(self._scene, now)

    def _logged(self, turn: Turn) -> Turn:
        try:
            if self._log:
                self._log.record(replace(turn, command=None))
        except Refusal as error:
            return replace(turn, error=turn.error or str(error))
        return turn
