"""The concept learner, as another node reaches it."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from threading import Event, Lock
from typing import Any

from rclpy.client import Client
from show_and_tell import msg, srv

from colour_learner.errors import Refusal
from colour_learner.values import Belief, Edit, Finding, Lesson, Mode, View, Word
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import PartNode
from show_and_tell_app.nodes.conversions.knowledge import (
    edit_to_msg,
    finding_from_msg,
    lesson_to_msg,
    words_from_msg,
)
from show_and_tell_app.nodes.conversions.scenes import beliefs_from_msg

# The tutor hears within three seconds that a lesson was not stored.
PATIENCE_SECONDS = 2.5
ATTEMPTS = 4


def call(client: Client, request: Any, patience: float = PATIENCE_SECONDS) -> Any:
    """Blocks, so it must not run on the thread that spins the node.

    DDS goes on offering a killed node's service for a while, and what is sent to it is lost. So
    the request is repeated, and must do no harm twice.
    """
    deadline = time.monotonic() + patience
    if not client.wait_for_service(patience):
        raise Refusal(f"the concept learner is not there to answer {client.srv_name}")
    answered, futures = Event(), []
    while not answered.is_set() and (left := deadline - time.monotonic()) > 0:
        futures.append(client.call_async(request))
        futures[-1].add_done_callback(lambda _: answered.set())
        answered.wait(min(left, patience / ATTEMPTS))
    for future in futures:
        client.remove_pending_request(future)
    for future in futures:
        if future.done():
            return future.result()
    raise Refusal(f"the concept learner did not answer {client.srv_name} in time")


class RemoteKnowledge:
    """The conversation's `Knowledge`. Use it from a thread other than the one that spins."""

    def __init__(self, node: PartNode) -> None:
        self.vocabulary = msg.Vocabulary(mode=Mode.TEACH.value)
        self.connected = Event()
        """Set once the first vocabulary has arrived."""
        self._words: Sequence[Word] = ()
        self._unanswered: Edit | None = None
        self._lock = Lock()
        self._teach = node.create_client(srv.Teach, "teach")
        self._edit = node.create_client(srv.Edit, "edit")
        self._find = node.create_client(srv.Find, "find")
        node.create_subscription(msg.Vocabulary, "vocabulary", self._adopt, qos.LATCHED)

    @property
    def mode(self) -> Mode:
        return Mode(self.vocabulary.mode)

    def words(self) -> Sequence[Word]:
        return self._words

    def believe(self, view: View) -> Mapping[str, Belief]:
        return self.teach(Lesson("", view, ()))

    def teach(self, lesson: Lesson) -> Mapping[str, Belief]:
        if lesson.labels:
            self._unanswered = None
        return beliefs_from_msg(self._accepted(call(self._teach, lesson_to_msg(lesson))).beliefs)

    def edit(self, edit: Edit) -> Sequence[str]:
        # One that timed out may have been done. Asked again, a second undo must not follow it.
        if self._unanswered and edit == replace(self._unanswered, id=edit.id):
            edit = self._unanswered
        self._unanswered = edit
        response = call(self._edit, edit_to_msg(edit))
        self._unanswered = None
        return self._accepted(response).words

    def find(self, phrase: str) -> Finding:
        return finding_from_msg(
            call(self._find, srv.Find.Request(phrase=phrase, pictures_too=True))
        )

    def _accepted(self, response: Any) -> Any:
        self._adopt(response.vocabulary)
        if response.error:
            raise Refusal(response.error)
        return response

    def _adopt(self, vocabulary: msg.Vocabulary) -> None:
        with self._lock:
            held = self.vocabulary
            if vocabulary.instance != held.instance or vocabulary.revision > held.revision:
                self.vocabulary, self._words = vocabulary, words_from_msg(vocabulary.words)
        self.connected.set()
