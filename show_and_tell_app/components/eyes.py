"""Lets photos, the robot's camera and a browser's webcam take turns at being seen."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from colour_learner.errors import Refusal
from colour_learner.values import WEBCAM_FRAME, Box, Scene
from colour_learner.vision.features.registry import Feature
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.photos import decode_photo, read_photo
from colour_learner.vision.samples import Image
from dialogue_manager.acts import QUESTIONS, Turn
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.components.settings import PerceptionSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder

Photo: TypeAlias = Image | Path | bytes

_WEBCAM_HOLD = 2.0


class Eyes:
    def __init__(
        self,
        settings: PerceptionSettings,
        features: Sequence[Feature],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.image: Image | None = None
        """The picture that the newest scene is of."""
        self._new_perception = partial(Perception, features, models_folder(), new_id)
        self._perception = self._new_perception(settings.ignore_mask_path)
        self._webcam: Perception | None = None
        """It has its own, so that no track, background or mask passes between the two cameras."""
        self._in_use = self._perception
        self._webcam_until = -float("inf")
        self._photo_hold = settings.photo_hold
        self._clock = clock
        self._held_until = -float("inf")

    def show(self, photo: Photo, photo_id: str) -> Scene:
        """An unreadable photo is a scene too: it must end the dialogue about the one before."""
        self._held_until = self._clock() + self._photo_hold
        self._in_use = self._perception
        try:
            if isinstance(photo, Path):
                photo = read_photo(photo)
            self.image = decode_photo(photo, "the photo") if isinstance(photo, bytes) else photo
        except Refusal as error:
            self.image = None
            return Scene(showing=photo_id, still=True, problem=str(error))
        return self._perception.photo(self.image, photo_id)

    def see(self, frame: Frame) -> Scene | None:
        """None while a photo is held in view, or a webcam is sending."""
        if self._clock() < max(self._held_until, self._webcam_until):
            return None
        self.image, self._in_use = frame.image, self._perception
        return self._perception.see(frame)

    def see_webcam(self, frame: Frame) -> Scene | None:
        """None while a photo is held in view."""
        if self._clock() < self._held_until:
            return None
        self._in_use = self._webcam = self._webcam or self._new_perception()
        self.image = frame.image
        scene = self._webcam.see(replace(frame, frame_id=WEBCAM_FRAME))
        self._webcam_until = self._clock() + _WEBCAM_HOLD
        return scene

    def attend(self, target: str | Box) -> Scene:
        if self.image is None:
            raise Refusal("there is nothing in view to attend to")
        return self._in_use.attend(target)

    def follow(self, turn: Turn) -> None:
        """Each question about a photo gives the tutor the whole hold in which to answer."""
        now = self._clock()
        if now < self._held_until and any(act.act in QUESTIONS for act in turn.acts):
            self._held_until = now + self._photo_hold

    def release_photo(self) -> None:
        """Go back to the camera at once."""
        self._held_until = self._webcam_until = -float("inf")

    def close(self) -> None:
        self._perception.close()
        if self._webcam:
            self._webcam.close()
