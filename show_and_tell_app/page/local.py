"""The page's link to a robot in the same process."""

import time
from dataclasses import replace
from typing import Any

from colour_learner.errors import Refusal
from colour_learner.values import Box, Edit
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.photos import decode_photo
from dialogue_manager.acts import Utterance
from show_and_tell_app.components.inspector import Inspector
from show_and_tell_app.components.robot import Robot
from show_and_tell_app.page.link import Picture, Watcher


class LocalLink:
    def __init__(self, robot: Robot, has_camera: bool, tutor: str = "") -> None:
        self._robot = robot
        self._has_camera = has_camera
        self._tutor = tutor
        self._inspector = Inspector(robot.learner)

    def connect(self, watcher: Watcher) -> None:
        with self._robot.lock:
            self._robot.scene_listeners.append(watcher.saw)
            self._robot.utterance_listeners.append(watcher.heard)
            self._robot.turn_listeners.append(watcher.answered)

    def want_pictures(self, wanted: bool) -> None:
        """They cost nothing until they are encoded."""

    def show(self, photo: Picture) -> None:
        self._robot.show(photo)

    def see_webcam(self, jpeg: bytes) -> None:
        image = decode_photo(jpeg, "the webcam's frame")
        self._robot.see(Frame(image, time.monotonic(), time.time_ns()), webcam=True)

    def release_photo(self, to_camera: bool) -> None:
        if to_camera and not self._has_camera:
            raise Refusal("the robot has no camera; start it with --camera 0, or use the webcam")
        with self._robot.lock:
            self._robot.eyes.release_photo()

    def attend(self, target: str | Box) -> None:
        self._robot.attend(target)

    def hear(self, utterance: Utterance) -> None:
        self._robot.hear(utterance)

    def edit(self, edit: Edit) -> list[str]:
        with self._robot.lock:
            touched = self._robot.learner.edit(replace(edit, tutor=self._tutor))
            self._robot.refresh()
            return list(touched)

    def inspect(self, question: str, /, **arguments: Any) -> Any:
        with self._robot.lock:
            revision = self._robot.learner.revision
            answer = self._inspector.answer(question, arguments)
            if revision != self._robot.learner.revision:
                self._robot.refresh()
            return answer
