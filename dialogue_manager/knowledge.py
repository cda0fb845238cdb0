"""What the conversation needs of the concept learner, in this process or behind ROS services."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from colour_learner.values import Belief, Edit, Finding, Lesson, Mode, View, Word


class Knowledge(Protocol):
    """A call that cannot be met raises `Refusal` with the cause."""

    @property
    def mode(self) -> Mode: ...

    def words(self) -> Sequence[Word]:
        """The same object for as long as the vocabulary stays the same."""

    def believe(self, view: View) -> Mapping[str, Belief]: ...

    def teach(self, lesson: Lesson) -> Mapping[str, Belief]:
        """The new beliefs about the lesson's view, once the lesson is safely stored."""

    def edit(self, edit: Edit) -> Sequence[str]:
        """The words that it touched: none if there was nothing to undo or forget."""

    def find(self, phrase: str) -> Finding:
        """Look for a phrase such as "red cube" in the newest scene."""
