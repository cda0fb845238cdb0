"""The `dialogue_policy` node: the scene and the tutor's words in, the robot's turns out."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from show_and_tell import msg
from std_msgs.msg import String

from colour_learner.errors import Refusal
from colour_learner.values import Scene
from dialogue_manager.acts import Turn, Utterance
from dialogue_manager.policies.registry import make_policy
from show_and_tell_app.components.dialogue_policy import DialoguePolicy
from show_and_tell_app.components.settings import THROWAWAY, DialogueSettings, LearnerSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.conversions.talk import command_to_msg, turn_to_msg, utterance_from_msg
from show_and_tell_app.nodes.parameters import Parameters
from show_and_tell_app.nodes.remote_knowledge import RemoteKnowledge
from show_and_tell_app.nodes.scene_stream import subscribe_to_scenes

_VOCABULARY_WAIT = 2.0
"""Seconds that a first scene waits for the vocabulary, which may be discovered later."""


class DialoguePolicyNode(ComponentNode):
    """Runs the conversation on a worker thread, so that it can block on service calls."""

    def __init__(self) -> None:
        super().__init__("dialogue_policy")
        self._parameters_in_use = Parameters(self, DialogueSettings)
        self._knowledge = RemoteKnowledge(self)
        self._dialogue = DialoguePolicy(
            self._usable(self._parameters_in_use.settings),
            self._knowledge,
            self._knowledge.to_target_frame,
        )
        self._worker = ThreadPoolExecutor(1)
        self._jobs: deque[Future[None]] = deque()
        self._session: tuple[str, str, str] | None = None
        self._recent_ids: deque[str] = deque(maxlen=100)
        self._turns = self.create_publisher(msg.Turn, "turn", qos.TURNS)
        self._sentences = self.create_publisher(String, "say", qos.EVENTS)
        self._commands = self.create_publisher(msg.Command, "command", qos.EVENTS)
        self._attention = self.create_publisher(msg.Attend, "attend", qos.EVENTS)
        subscribe_to_scenes(self, "scene", self._on_scene)
        self.create_subscription(msg.Utterance, "utterance", self._on_utterance, qos.EVENTS)
        self.create_subscription(String, "heard", self._on_heard, qos.EVENTS)
        self.every(0.5, lambda: self._queue(self._dialogue.tick))

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        self._dialogue.close()

    def _usable(self, settings: DialogueSettings) -> DialogueSettings:
        """Fall back to the default policy if the chosen one cannot be loaded."""
        try:
            make_policy(settings.policy, settings.seed)
        except Refusal as error:
            self.get_logger().error(f"{error}. Using policy {DialogueSettings.policy!r}.")
            return replace(settings, policy=DialogueSettings.policy)
        return settings

    def _on_scene(self, scene: Scene) -> None:
        def see(now: float) -> Turn | None:
            self._knowledge.connected.wait(_VOCABULARY_WAIT)
            self._keep_session()
            return self._dialogue.see(scene, now)

        self._queue(see)

    def _on_utterance(self, message: msg.Utterance) -> None:
        self._hear(utterance_from_msg(message, time.monotonic()))

    def _on_heard(self, message: String) -> None:
        self._hear(Utterance(new_id(), message.data))

    def _hear(self, utterance: Utterance) -> None:
        if utterance.id not in self._recent_ids:
            self._recent_ids.append(utterance.id)
            self._queue(lambda now: self._dialogue.hear(utterance, now))

    def _queue(self, step: Callable[[float], Turn | None]) -> None:
        now = time.monotonic()
        while self._jobs and self._jobs[0].done():
            self._jobs.popleft().result()  # Raises here whatever went wrong there.
        self._jobs.append(self._worker.submit(self._run_step, step, now))

    def _run_step(self, step: Callable[[float], Turn | None], now: float) -> None:
        self._keep_session()
        turn = step(now)
        if turn is None:
            return
        if turn.command:
            self._commands.publish(command_to_msg(turn.command))
        if turn.text:
            self._sentences.publish(String(data=turn.text))
        self._turns.publish(turn_to_msg(turn))
        if turn.text and (target := self._dialogue.turned_to):
            self._attention.publish(msg.Attend(object_id=target))

    def _keep_session(self) -> None:
        """Begin a new logged session whenever the tutor, the memory or the learner changes."""
        vocabulary, settings = self._knowledge.vocabulary, self._parameters_in_use.settings
        session = (settings.tutor, vocabulary.memory, vocabulary.learner)
        if vocabulary.instance and session != self._session:
            self._session = session
            learner = LearnerSettings(
                settings.attributes, vocabulary.memory or THROWAWAY, vocabulary.learner
            )
            try:
                self._dialogue.begin_session(settings.tutor, learner)
            except Refusal as error:
                self.get_logger().error(str(error))
