"""Show photos and say sentences to the robot, for a node that plays the tutor."""

import time
from collections import deque
from collections.abc import Callable
from threading import Lock

from show_and_tell import msg

from dialogue_manager.acts import Turn, Utterance
from show_and_tell_app.components.source_selector import Photo
from show_and_tell_app.ids import new_id
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.conversions.images import photo_to_msg
from show_and_tell_app.nodes.conversions.talk import stamp_sent, turn_from_msg, utterance_to_msg


class TutorLink:
    """Until an input has its turn, it is sent again to each node that joins.

    So nothing is lost at start-up or in a restart. The receivers ignore a repeated id.
    Any thread may send.
    """

    def __init__(self, node: ComponentNode, on_turn: Callable[[Turn], None]) -> None:
        self._on_turn = on_turn
        self._unanswered: dict[str, msg.Photo | msg.Utterance] = {}
        self._lock = Lock()
        self._publishers = {
            kind: node.publisher_with_join_callback(kind, topic, qos.EVENTS, self._send_again)
            for kind, topic in ((msg.Photo, "photo"), (msg.Utterance, "utterance"))
        }
        self._own_ids: deque[str] = deque(maxlen=100)
        # Latched turns are taken only for its own inputs: others may be about forgotten things.
        node.create_subscription(msg.Turn, "turn", self._receive_own, qos.TURNS)
        node.create_subscription(msg.Turn, "turn", self._receive_other, qos.EVENTS)

    def show(self, photo: Photo) -> str:
        """Publish a photo, and return the id that its turn will carry."""
        return self.send(photo_to_msg(photo, new_id()))

    def say(self, text: str) -> str:
        return self.send(utterance_to_msg(Utterance(new_id(), text), time.monotonic()))

    def send(self, message: msg.Photo | msg.Utterance) -> str:
        with self._lock:
            self._own_ids.append(message.id)
            self._unanswered[message.id] = message
            self._publish(message)
        return message.id

    def stop_sending(self, input_id: str) -> None:
        with self._lock:
            self._unanswered.pop(input_id, None)

    def _send_again(self) -> None:
        with self._lock:
            for message in self._unanswered.values():
                self._publish(message)

    def _publish(self, message: msg.Photo | msg.Utterance) -> None:
        if isinstance(message, msg.Utterance):
            stamp_sent(message, time.monotonic())
        self._publishers[type(message)].publish(message)

    def _receive_other(self, message: msg.Turn) -> None:
        if message.input_id not in self._own_ids:
            self._on_turn(turn_from_msg(message))

    def _receive_own(self, message: msg.Turn) -> None:
        if message.input_id in self._own_ids:
            self.stop_sending(message.input_id)
            self._on_turn(turn_from_msg(message))
