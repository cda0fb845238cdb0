"""What the conversation needs of the concept learner, in this process or behind ROS services."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from colour_learner.grounding.query import Viewpoint
from colour_learner.values import Belief, Change, Edit, Label, Lesson, Mode, Support, View, Word


class Knowledge(Protocol):
    """The concept learner's interface. A call that cannot be met raises `Refusal`."""

    @property
    def mode(self) -> Mode: ...

    @property
    def viewpoint(self) -> Viewpoint: ...

    @property
    def edition(self) -> int:
        """A number that changes whenever anything but a new lesson has changed the memory."""

    def words(self) -> Sequence[Word]:
        """List the taught words. The same object is returned until the vocabulary changes."""

    def believe(self, view: View) -> Mapping[str, Belief]:
        """Classify a view, and return a belief for each attribute."""

    def teach(self, lesson: Lesson) -> Mapping[str, Belief]:
        """Store a lesson durably, and return the new beliefs about its view."""

    def apply_edit(self, edit: Edit) -> Change | None:
        """Make an edit, and return the change that it made, undid or redid, or None if none."""

    def supports(self, views: Sequence[View], label: Label) -> Sequence[Support]:
        """Score how well the label fits each of these views of the newest scene."""
