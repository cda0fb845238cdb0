"""What the conversation needs of the concept learner, in this process or behind ROS services."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from colour_learner.grounding.query import Viewpoint
from colour_learner.values import Belief, Change, Edit, Label, Lesson, Mode, Support, View, Word


class Knowledge(Protocol):
    """A call that cannot be met raises `Refusal` with the cause."""

    @property
    def mode(self) -> Mode: ...

    @property
    def viewpoint(self) -> Viewpoint: ...

    @property
    def edition(self) -> int:
        """Changes whenever anything but a new lesson has changed the memory."""

    def words(self) -> Sequence[Word]:
        """The same object for as long as the vocabulary stays the same."""

    def believe(self, view: View) -> Mapping[str, Belief]: ...

    def teach(self, lesson: Lesson) -> Mapping[str, Belief]:
        """The new beliefs about the lesson's view, once the lesson is safely stored."""

    def retrace(self, edit: Edit) -> Change | None:
        """Makes the edit, and returns what it did, undid or redid: None if there was nothing."""

    def supports(self, views: Sequence[View], label: Label) -> Sequence[Support]:
        """How well the label fits each of these views of the newest scene."""
