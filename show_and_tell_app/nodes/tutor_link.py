"""How a node that stands where the person does shows things and speaks."""

import time
from collections import deque
from collections.abc import Callable

from show_and_tell import msg

from dialogue_manager.acts import Turn, Utterance
from show_and_tell_app.ids import new_id
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import PartNode
from show_and_tell_app.nodes.conversions.images import photo_to_msg
from show_and_tell_app.nodes.conversions.talk import stamp_sent, turn_from_msg, utterance_to_msg
from show_and_tell_app.parts.eyes import Photo


class TutorLink:
    """Until an input has its turn, it is sent again to each node that joins.

    So nothing is lost at start-up or in a restart. The receivers ignore a repeated id.
    """

    def __init__(self, node: PartNode, on_turn: Callable[[Turn], None]) -> None:
        self._on_turn = on_turn
        self._unanswered: msg.Photo | msg.Utterance | None = None
        self._publishers = {
            kind: node.greeting_publisher(kind, topic, qos.EVENTS, self._send)
            for kind, topic in ((msg.Photo, "photo"), (msg.Utterance, "utterance"))
        }
        self._own_ids: deque[str] = deque(maxlen=100)
        # Latched turns are taken only for its own inputs: the others are old news.
        node.create_subscription(msg.Turn, "turn", self._receive_own, qos.TURNS)
        node.create_subscription(msg.Turn, "turn", self._receive_other, qos.EVENTS)

    def show(self, photo: Photo) -> str:
        """Returns the id that the turn will carry."""
        return self._begin(photo_to_msg(photo, new_id()))

    def say(self, text: str) -> str:
        return self._begin(utterance_to_msg(Utterance(new_id(), text), time.monotonic()))

    def _begin(self, message: msg.Photo | msg.Utterance) -> str:
        self._unanswered = message
        self._own_ids.append(message.id)
        self._send()
        return message.id

    def _send(self) -> None:
        if message := self._unanswered:
            if isinstance(message, msg.Utterance):
                stamp_sent(message, time.monotonic())
            self._publishers[type(message)].publish(message)

    def _receive_other(self, message: msg.Turn) -> None:
        if message.input_id not in self._own_ids:
            self._on_turn(turn_from_msg(message))

    def _receive_own(self, message: msg.Turn) -> None:
        if message.input_id not in self._own_ids:
            return
        if self._unanswered and message.input_id == self._unanswered.id:
            self._unanswered = None
        self._on_turn(turn_from_msg(message))
