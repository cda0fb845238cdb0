"""The concept learner, as another node reaches it."""

from collections.abc import Mapping, Sequence
from threading import Event, Lock
from typing import Any

from show_and_tell import msg, srv

from colour_learner.errors import Refusal
from colour_learner.grounding.query import Viewpoint
from colour_learner.values import (
    Belief,
    Change,
    Edit,
    Finding,
    Label,
    Lesson,
    Mode,
    Support,
    View,
    Word,
)
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.conversions.knowledge import (
    change_from_msg,
    edit_to_msg,
    finding_from_msg,
    label_to_msg,
    lesson_to_msg,
    supports_from_msg,
    words_from_msg,
)
from show_and_tell_app.nodes.conversions.scenes import beliefs_from_msg
from show_and_tell_app.nodes.service_calls import call, call_to_change


class RemoteKnowledge:
    """The conversation's `Knowledge`. Use it from a thread other than the one that spins."""

    def __init__(self, node: ComponentNode) -> None:
        self.vocabulary = msg.Vocabulary(mode=Mode.TEACH.value)
        self.connected = Event()
        """Set once the first vocabulary has arrived."""
        self._words: Sequence[Word] = ()
        self._lock = Lock()
        self._teach = node.create_client(srv.Teach, "teach")
        self._edit = node.create_client(srv.Edit, "edit")
        self._find = node.create_client(srv.Find, "find")
        self._support = node.create_client(srv.Support, "support")
        node.create_subscription(msg.Vocabulary, "vocabulary", self._adopt, qos.LATCHED)

    @property
    def mode(self) -> Mode:
        return Mode(self.vocabulary.mode)

    @property
    def viewpoint(self) -> Viewpoint:
        return Viewpoint(self.vocabulary.viewpoint)

    @property
    def edition(self) -> int:
        return self.vocabulary.edition

    def words(self) -> Sequence[Word]:
        return self._words

    def believe(self, view: View) -> Mapping[str, Belief]:
        return self.teach(Lesson("", view, ()))

    def teach(self, lesson: Lesson) -> Mapping[str, Belief]:
        send = call_to_change if lesson.labels else call
        return beliefs_from_msg(self._accepted(send(self._teach, lesson_to_msg(lesson))).beliefs)

    def edit(self, edit: Edit) -> Sequence[str]:
        change = self.apply_edit(edit)
        return change.words if change else ()

    def apply_edit(self, edit: Edit) -> Change | None:
        return change_from_msg(self._accepted(call_to_change(self._edit, edit_to_msg(edit))).change)

    def find(self, phrase: str) -> Finding:
        return finding_from_msg(
            call(self._find, srv.Find.Request(phrase=phrase, pictures_too=True))
        )

    def supports(self, views: Sequence[View], label: Label) -> list[Support]:
        """A view that has just left the concept learner's scene may be anything."""
        response = call(self._support, srv.Support.Request(label=label_to_msg(label)))
        if response.error:
            raise Refusal(response.error)
        known = supports_from_msg(response)
        return [known.get(view.id, Support(0.0, sure=False, possible=True)) for view in views]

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
