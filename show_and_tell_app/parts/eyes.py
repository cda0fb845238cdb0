"""Lets photos and a camera share one perception."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from colour_learner.errors import Refusal
from colour_learner.values import Box, Scene
from colour_learner.vision.features import Feature
from colour_learner.vision.frame import Frame
from colour_learner.vision.photos import decode_photo, read_photo
from colour_learner.vision.samples import Image
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder
from show_and_tell_app.parts.perception import Perception
from show_and_tell_app.parts.settings import PerceptionSettings

Photo: TypeAlias = Image | Path | bytes


class Eyes:
    def __init__(
        self,
        settings: PerceptionSettings,
        features: Sequence[Feature],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.image: Image | None = None
        """The picture that the newest scene is of."""
        self._perception = Perception(features, models_folder(), new_id, settings.ignore_mask_path)
        self._photo_hold = settings.photo_hold
        self._clock = clock
        self._held_until = -float("inf")

    def show(self, photo: Photo, photo_id: str) -> Scene:
        """An unreadable photo is a scene too: it must end the dialogue about the one before."""
        self._held_until = self._clock() + self._photo_hold
        try:
            if isinstance(photo, Path):
                photo = read_photo(photo)
            self.image = decode_photo(photo, "the photo") if isinstance(photo, bytes) else photo
        except Refusal as error:
            self.image = None
            return Scene(showing=photo_id, still=True, problem=str(error))
        return self._perception.photo(self.image, photo_id)

    def see(self, frame: Frame) -> Scene | None:
        """None while a photo is held in view."""
        if self._clock() < self._held_until:
            return None
        self.image = frame.image
        return self._perception.see(frame)

    def attend(self, target: str | Box) -> Scene:
        if self.image is None:
            raise Refusal("there is nothing in view to attend to")
        return self._perception.attend(target)

    def release_photo(self) -> None:
        """Go back to the camera at once."""
        self._held_until = -float("inf")

    def close(self) -> None:
        self._perception.close()
