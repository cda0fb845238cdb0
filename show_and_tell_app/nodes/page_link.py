"""The page's link to a robot over ROS."""

import json
import time
from array import array
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from threading import Condition
from typing import Any

from rclpy.client import Client
from sensor_msgs.msg import CompressedImage
from show_and_tell import msg, srv

from colour_learner.errors import Refusal
from colour_learner.values import Box, Change, Edit, Finding
from dialogue_manager.acts import Turn, Utterance
from show_and_tell_app.ids import new_id
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.conversions.images import photo_to_msg
from show_and_tell_app.nodes.conversions.knowledge import (
    change_from_msg,
    edit_to_msg,
    finding_from_msg,
)
from show_and_tell_app.nodes.conversions.scenes import header_to_msg
from show_and_tell_app.nodes.conversions.talk import (
    utterance_from_msg,
    utterance_to_msg,
)
from show_and_tell_app.nodes.encryption import EncryptedClient
from show_and_tell_app.nodes.preview import Preview
from show_and_tell_app.nodes.service_calls import accepted, call, call_to_change
from show_and_tell_app.nodes.tutor_link import TutorLink
from show_and_tell_app.page.link import Picture, Watcher

PATIENCE_SECONDS = 15.0
"""How long the page waits for the robot before it reports that a node is down."""
_DISCOVERY_SECONDS = 3.0
"""How long a first click waits for DDS to discover the perception node."""


class RosLink:
    """The page's `RobotLink`. Its calls block on the node's thread, so make them from another."""

    def __init__(self, node: ComponentNode, tutor: Callable[[], str], key_file: Path) -> None:
        self._node, self._tutor = node, tutor
        self._preview = Preview(node)
        self._changed = Condition()
        self._closed = False
        self._awaited: set[str] = set()
        self._attend = node.publisher_with_join_callback(
            msg.Attend, "attend", qos.EVENTS, self._wake
        )
        self._webcam = node.create_publisher(CompressedImage, "webcam", qos.NEWEST)
        self._edit = node.create_client(srv.Edit, "edit")
        self._find = node.create_client(srv.Find, "find")
        self._inspect = node.create_client(srv.Inspect, "inspect")
        manage = node.create_client(srv.Manage, "manage")
        self._encrypted = EncryptedClient(
            key_file, lambda text: self._call(manage, srv.Manage.Request(sealed=text)).sealed
        )

    def connect(self, watcher: Watcher) -> None:
        def on_turn(turn: Turn) -> None:
            watcher.answered(turn)
            with self._changed:
                self._awaited.discard(turn.input_id)
                self._changed.notify_all()

        def on_utterance(message: msg.Utterance) -> None:
            watcher.heard(utterance_from_msg(message, time.monotonic()))

        self._inputs = TutorLink(self._node, on_turn)
        subscribe = self._node.create_subscription
        subscribe(msg.Utterance, "utterance", on_utterance, qos.EVENTS)
        subscribe(msg.Vocabulary, "vocabulary", lambda _: watcher.learned(), qos.LATCHED)
        self._preview.deliver = watcher.saw

    def close(self) -> None:
        """End every wait."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def want_pictures(self, wanted: bool) -> None:
        self._preview.want(wanted)

    def show(self, photo: Picture) -> None:
        message = photo_to_msg(photo, new_id())
        message.image.header = self._now()
        self._send_and_await_turn(message)

    def see_webcam(self, jpeg: bytes) -> None:
        data = array("B", jpeg)
        self._webcam.publish(CompressedImage(header=self._now(), format="jpeg", data=data))

    def release_photo(self, to_camera: bool) -> None:
        self._tell_perception(msg.Attend())

    def attend(self, target: str | Box) -> None:
        named = isinstance(target, str)
        self._tell_perception(msg.Attend(object_id=target) if named else msg.Attend(box=target))

    def hear(self, utterance: Utterance) -> None:
        self._send_and_await_turn(
            utterance_to_msg(replace(utterance, tutor=self._tutor()), time.monotonic())
        )

    def find(self, phrase: str) -> Finding:
        request = srv.Find.Request(phrase=phrase, pictures_too=True)
        return finding_from_msg(call(self._find, request, given_up=lambda: self._closed))

    @property
    def tutor(self) -> str:
        return self._tutor()

    def edit(self, edit: Edit) -> Change | None:
        request = edit_to_msg(replace(edit, tutor=self.tutor))
        response = call_to_change(self._edit, request, lambda: self._closed)
        return change_from_msg(accepted(response).change)

    def inspect(self, question: str, /, **arguments: Any) -> Any:
        request = srv.Inspect.Request(question=question, arguments=json.dumps(arguments))
        return json.loads(self._call(self._inspect, request).answer)

    def manage(self, request: str, /, **arguments: Any) -> Any:
        return self._encrypted.ask(request, arguments)

    def _now(self) -> Any:
        """Make a header on the wall clock.

        Stamps pair pictures with scenes, even if a sim is paused.
        """
        return header_to_msg(time.time_ns(), "")

    def _tell_perception(self, message: msg.Attend) -> None:
        self._wait(self._attend.get_subscription_count, _DISCOVERY_SECONDS)
        if not self._attend.get_subscription_count():
            raise Refusal("the perception node is not running")
        self._attend.publish(message)

    def _send_and_await_turn(self, message: msg.Photo | msg.Utterance) -> None:
        with self._changed:
            self._awaited.add(message.id)
        self._inputs.send(message)
        self._wait(lambda: message.id not in self._awaited)
        self._inputs.stop_sending(message.id)
        with self._changed:
            if message.id in self._awaited:
                self._awaited.remove(message.id)
                raise Refusal("the robot did not answer; are all its nodes running?")

    def _call(self, client: Client, request: Any) -> Any:
        if not client.service_is_ready():
            raise Refusal("waiting for the concept_learner node")
        return accepted(call(client, request, PATIENCE_SECONDS, 1, lambda: self._closed))

    def _wake(self, *_: object) -> None:
        with self._changed:
            self._changed.notify_all()

    def _wait(self, done: Callable[[], object], patience: float = PATIENCE_SECONDS) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or done(), patience)
