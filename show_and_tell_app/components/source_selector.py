"""Lets photos, the robot's camera and a browser's webcam take turns at being seen."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path
from typing import TypeAlias

from colour_learner.errors import Refusal
from colour_learner.memory.store import Memory
from colour_learner.values import WEBCAM_FRAME, Box, Scene
from colour_learner.vision.features.registry import Feature
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.photos import decode_frame, read_frame
from colour_learner.vision.pointing.pointed_things import MOST_VIEWS, PointedThings
from colour_learner.vision.samples import Image
from dialogue_manager.acts import QUESTIONS, ActType, Turn
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.components.settings import PerceptionSettings
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder

Photo: TypeAlias = Image | Path | bytes

_WEBCAM_HOLD = 2.0


class SourceSelector:
    def __init__(
        self,
        settings: PerceptionSettings,
        features: Sequence[Feature],
        clock: Callable[[], float] = time.monotonic,
        recorded: bool = False,
    ) -> None:
        self.image: Image | None = None
        """The picture that the newest scene is of."""
        self._new_perception = partial(Perception, features, models_folder(), new_id)
        self.perception = self._new_perception(settings, recorded)
        """For photos and the robot's camera."""
        self._webcam: Perception | None = None
        """It has its own, so that no track, background or mask passes between the two cameras."""
        self._in_use = self.perception
        self._settings, self._clock = settings, clock
        self._webcam_until = self._held_until = -inf

    def show(self, photo: Photo | Callable[[], Frame], photo_id: str) -> Scene:
        """An unreadable photo is a scene too: it must end the dialogue about the one before."""
        self._in_use, self.image = self.perception, None
        try:
            frame = photo() if callable(photo) else _frame_of(photo)
            scene = self.perception.photo(frame, photo_id)
            self.image = frame.image
        except Refusal as error:
            scene = Scene(showing=photo_id, still=True, problem=str(error))
        self._held_until = self._clock() + self._settings.photo_hold
        return scene

    def see(self, frame: Frame) -> Scene | None:
        """None while a photo is held in view, or a webcam is sending."""
        if self._clock() < max(self._held_until, self._webcam_until):
            return None
        self.image, self._in_use = frame.image, self.perception
        return self.perception.see(frame)

    def see_webcam(self, frame: Frame) -> Scene | None:
        """None while a photo is held in view."""
        if self._clock() < self._held_until:
            return None
        if self._webcam is None:
            # The ignore mask and other nodes' detections are for the robot's own camera.
            detector = "auto" if self._settings.detector == "external" else self._settings.detector
            self._webcam = self._new_perception(PerceptionSettings(detector=detector))
        self._in_use, self.image = self._webcam, frame.image
        self._webcam.pointed_things = self.perception.pointed_things
        scene = self._webcam.see(replace(frame, frame_id=WEBCAM_FRAME))
        self._webcam_until = self._clock() + _WEBCAM_HOLD
        return scene

    def attend(self, target: str | Box) -> Scene:
        """If that fails, the scene has a problem and no topic."""
        return self._pointing(lambda: self._in_use.attend(target))

    def follow(self, turn: Turn) -> Scene | None:
        """Act on a turn of the dialogue, and return the scene if that changed it."""
        now = self._clock()
        # Each question about a photo gives the tutor the whole hold in which to answer.
        if now < self._held_until and any(act.act in QUESTIONS for act in turn.acts):
            self._held_until = now + self._settings.photo_hold
        heard = {act.act for act in turn.heard} if turn.object_id else set()
        if ActType.IGNORE in heard:
            return self._pointing(lambda: self._in_use.ignore(turn.object_id))
        if ActType.SPLIT in heard:
            return self._pointing(lambda: self._in_use.split(turn.object_id))
        return None

    def recall_from(self, memory: Memory) -> None:
        """From now on, also search for the things in a memory that had to be pointed out."""
        self.perception.pointed_things = PointedThings(memory.pointed_views(MOST_VIEWS))

    def release_photo(self) -> None:
        """Go back to the camera at once."""
        self._held_until = self._webcam_until = -inf

    def close(self) -> None:
        self.perception.close()
        if self._webcam:
            self._webcam.close()

    def _pointing(self, action: Callable[[], Scene]) -> Scene:
        if self.image is None:
            return Scene(
                showing=new_id(), still=True, problem="there is nothing in view to attend to"
            )
        try:
            return action()
        except Refusal as error:
            return self._in_use.end_topic(str(error))


def _frame_of(photo: Photo) -> Frame:
    if isinstance(photo, Path):
        return read_frame(photo)
    return decode_frame(photo, "the photo") if isinstance(photo, bytes) else Frame(photo, 0.0)
