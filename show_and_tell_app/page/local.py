"""The page's link to a robot in the same process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from colour_learner.errors import Refusal
from colour_learner.values import Box, Change, Edit, Finding
from colour_learner.vision.images.photos import decode_frame
from dialogue_manager.acts import Utterance
from show_and_tell_app.components.robot import Robot
from show_and_tell_app.knowledge.archive import Archive
from show_and_tell_app.knowledge.inspector import Inspector, dispatch
from show_and_tell_app.page.link import Picture, Watcher


class LocalLink:
    def __init__(self, robot: Robot, has_camera: bool, tutor: str = "") -> None:
        self._robot = robot
        self._has_camera = has_camera
        self.tutor = tutor
        self._inspector = Inspector(robot.learner)
        self._archive = Archive(robot.learner)

    def connect(self, watcher: Watcher) -> None:
        with self._robot.lock:
            self._robot.scene_listeners.append(watcher.saw)
            self._robot.utterance_listeners.append(watcher.heard)
            self._robot.turn_listeners.append(watcher.answered)

    def want_pictures(self, wanted: bool) -> None:
        """Do nothing, as pictures in one process cost nothing until they are encoded."""

    def show(self, photo: Picture) -> None:
        self._robot.show(photo)

    def see_webcam(self, jpeg: bytes) -> None:
        frame = decode_frame(jpeg, "the webcam's frame")
        frame = replace(frame, time=time.monotonic(), stamp_ns=time.time_ns())
        self._robot.see(frame, webcam=True)

    def release_photo(self, to_camera: bool) -> None:
        if to_camera and not self._has_camera:
            raise Refusal("the robot has no camera; start it with --camera 0, or use the webcam")
        with self._robot.lock:
            self._robot.sources.release_photo()

    def attend(self, target: str | Box) -> None:
        self._robot.attend(target)

    def hear(self, utterance: Utterance) -> None:
        self._robot.hear(utterance)

    def find(self, phrase: str) -> Finding:
        return self._robot.find(phrase)

    def edit(self, edit: Edit) -> Change | None:
        with self._learner_held():
            return self._robot.learner.apply_edit(replace(edit, tutor=self.tutor))

    def inspect(self, question: str, /, **arguments: Any) -> Any:
        with self._learner_held():
            return dispatch(self._inspector.handlers, question, arguments)

    def manage(self, request: str, /, **arguments: Any) -> Any:
        with self._learner_held():
            return dispatch(self._archive.handlers, request, arguments)

    @contextmanager
    def _learner_held(self) -> Iterator[None]:
        """Lock the learner for a block, and afterwards show whatever has changed in the scene."""
        with self._robot.lock:
            revision = self._robot.learner.revision
            yield
            if revision != self._robot.learner.revision:
                self._robot.refresh()
