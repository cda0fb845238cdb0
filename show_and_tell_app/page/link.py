"""The robot as the page sees it, in this process or over ROS."""

from typing import Any, Protocol

from colour_learner.values import Box, Change, Edit, Finding, Scene
from colour_learner.vision.samples import Image
from dialogue_manager.acts import Turn, Utterance

Picture = Image | bytes
"""Pixels, or the file that holds them."""


class Watcher(Protocol):
    """What the robot tells the page. Any thread may call these, and they return at once."""

    def saw(self, picture: Picture | None, scene: Scene) -> None: ...

    def heard(self, utterance: Utterance) -> None: ...

    def answered(self, turn: Turn) -> None: ...

    def learned(self) -> None:
        """Note that the vocabulary may have changed."""


class RobotLink(Protocol):
    """What the page asks of the robot. Calls block, come from any thread, and raise `Refusal`."""

    def connect(self, watcher: Watcher) -> None: ...

    def want_pictures(self, wanted: bool) -> None:
        """Say whether any browser is looking. This call does not block."""

    def show(self, photo: Picture) -> None: ...

    def see_webcam(self, jpeg: bytes) -> None: ...

    def release_photo(self, to_camera: bool) -> None:
        """Make way for the robot's camera, or else for a webcam."""

    def attend(self, target: str | Box) -> None: ...

    def hear(self, utterance: Utterance) -> None: ...

    def find(self, phrase: str) -> Finding: ...

    @property
    def tutor(self) -> str:
        """The name under which the page teaches and edits."""

    def edit(self, edit: Edit) -> Change | None: ...

    def inspect(self, question: str, /, **arguments: Any) -> Any:
        """Call one of `Inspector`'s handlers."""

    def manage(self, request: str, /, **arguments: Any) -> Any:
        """Call one of `Archive`'s handlers."""
