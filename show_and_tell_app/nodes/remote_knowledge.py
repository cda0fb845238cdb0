"""The concept learner, as another node reaches it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from threading import Event, Lock
from typing import Any

from show_and_tell import msg, srv

from colour_learner.grounding.query import Viewpoint
from colour_learner.values import (
    Belief,
    Change,
    Edit,
    Label,
    Lesson,
    Mode,
    Support,
    View,
    Word,
)
from colour_learner.vision.geometry.transforms import RigidTransform
from dialogue_manager.acts import Command
from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.base import ComponentNode
from show_and_tell_app.nodes.conversions.geometry import point_from_msg, quaternion_from_msg
from show_and_tell_app.nodes.conversions.knowledge import (
    change_from_msg,
    edit_to_msg,
    label_to_msg,
    lesson_to_msg,
    supports_from_msg,
    words_from_msg,
)
from show_and_tell_app.nodes.conversions.scenes import beliefs_from_msg, header_to_msg, view_to_msg
from show_and_tell_app.nodes.service_calls import accepted, call, call_to_change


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
        self._believe = node.create_client(srv.Believe, "believe")
        self._to_target_frame = node.create_client(srv.ToTargetFrame, "to_target_frame")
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
        response = call(self._believe, srv.Believe.Request(view=view_to_msg(view)))
        return beliefs_from_msg(self._accepted(response).beliefs)

    def teach(self, lesson: Lesson) -> Mapping[str, Belief]:
        response = call_to_change(self._teach, lesson_to_msg(lesson))
        return beliefs_from_msg(self._accepted(response).beliefs)

    def apply_edit(self, edit: Edit) -> Change | None:
        return change_from_msg(self._accepted(call_to_change(self._edit, edit_to_msg(edit))).change)

    def supports(self, views: Sequence[View], label: Label) -> list[Support]:
        """Score a label on views. One that has just left the concept learner's scene may be
        anything.
        """
        request = srv.Support.Request(label=label_to_msg(label))
        known = supports_from_msg(accepted(call(self._support, request)))
        return [known.get(view.id, Support(0.0, sure=False, possible=True)) for view in views]

    def to_target_frame(self, command: Command) -> Command:
        """Move a command's objects to the concept learner's `target_frame`, if it has one."""
        header = header_to_msg(command.stamp_ns, command.frame_id)
        answer = accepted(call(self._to_target_frame, srv.ToTargetFrame.Request(header=header)))
        if answer.frame_id == command.frame_id:
            return command
        position, orientation = answer.pose.position, answer.pose.orientation
        transform = RigidTransform(
            answer.frame_id, point_from_msg(position), quaternion_from_msg(orientation)
        )
        return replace(
            command,
            match=command.match and transform.match(command.match),
            landmark=command.landmark and transform.match(command.landmark),
            frame_id=transform.frame_id,
        )

    def _accepted(self, response: Any) -> Any:
        self._adopt(response.vocabulary)
        return accepted(response)

    def _adopt(self, vocabulary: msg.Vocabulary) -> None:
        with self._lock:
            held = self.vocabulary
            if vocabulary.instance != held.instance or vocabulary.revision > held.revision:
                self.vocabulary, self._words = vocabulary, words_from_msg(vocabulary.words)
        self.connected.set()
