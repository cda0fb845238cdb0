"""A tutor's link to the robot that speaks aloud, in place of publishing utterances."""

import time
from collections.abc import Callable
from dataclasses import replace

from std_msgs.msg import Bool

from dialogue_manager.acts import Turn
from show_and_tell_app.components.source_selector import Photo
from show_and_tell_app.components.tutor_voice import TutorVoice
from show_and_tell_app.ids import new_id
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.tutor_link import TutorLink

POLL_SECONDS = 0.05


class SpokenLink(TutorLink):
    """A turn is passed on once the robot has finished saying it."""

    def __init__(self, node: ComponentNode, on_turn: Callable[[Turn], None], speaker: str) -> None:
        self._voice = voice = TutorVoice(speaker, node.get_logger().error)
        super().__init__(node, voice.follow)
        self._pass_on = on_turn
        self._input_id = ""
        node.create_subscription(
            Bool, "speaking", lambda m: voice.set_robot_speaking(m.data), qos.EVENTS
        )
        node.every(POLL_SECONDS, self._poll)

    def show(self, photo: Photo) -> str:
        self._input_id = super().show(photo)
        return self._input_id

    def say(self, text: str) -> str:
        self._voice.say(text)
        self._input_id = new_id()
        return self._input_id

    def close(self) -> None:
        self._voice.close()

    def _poll(self) -> None:
        # `speech_in` gives the utterance its id, so its turn cannot carry our id.
        if turn := self._voice.next_turn(time.monotonic()):
            self._pass_on(replace(turn, input_id=self._input_id))
