"""Frames and photos in, scenes out."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal
from colour_learner.values import Box, Scene
from colour_learner.vision.describing import Describer
from colour_learner.vision.detection import find_objects, masks
from colour_learner.vision.detection.in_hand import held_region
from colour_learner.vision.detection.segmenter import MODEL_FOLDER, Segmenter
from colour_learner.vision.features.registry import Feature
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.photos import read_photo
from colour_learner.vision.pointing import pointed_at
from colour_learner.vision.samples import Image, Mask, Region
from colour_learner.vision.tracking.grip import Question
from colour_learner.vision.tracking.observer import Observer

_LONGEST_WAIT = 3.0
"""Seconds of frames that may pass while the model works. A video file passes them in a moment."""


class Perception:
    def __init__(
        self,
        features: Sequence[Feature],
        models: Path,
        new_id: Callable[[], str],
        ignore_mask: Path | None = None,
    ) -> None:
        """`ignore_mask` is a picture that is white where the robot must not look for objects."""
        self._worker = ThreadPoolExecutor(1, "models")
        slow = any(entry.model and (models / entry.model).is_dir() for entry in ATTRIBUTES.values())
        self._describer = Describer(features, new_id, self._worker if slow else None)
        self._ignore = _read_ignore_mask(ignore_mask) if ignore_mask else None
        self._model_folder = models / MODEL_FOLDER
        self._refines = self._model_folder.is_dir()
        self._asked: tuple[Observer, Question, Future[Region | None]] | None = None
        self._observer: Observer | None = None
        self._image: Image | None = None
        self._scene = Scene()

    def see(self, frame: Frame) -> Scene:
        if self._observer is None or frame.image.shape[:2] != (
            self._scene.height,
            self._scene.width,
        ):
            self._observer = Observer(
                frame, self._describer, self._ignore, self._refines, self._scene.showing
            )
        if self._asked:
            asker, question, answer = self._asked
            if answer.done() or frame.time > question.time + _LONGEST_WAIT:
                self._asked = None
                asker.answer(question, answer.result())
        self._image, self._scene = frame.image, self._observer.see(frame)
        if asked := self._observer.question:
            focus = masks.grown(asked.limbs, 3)
            answer = self._worker.submit(self._held_region, asked.picture.image, focus)
            self._asked = (self._observer, asked, answer)
        return self._scene

    def photo(self, image: Image, photo_id: str, only_topic: bool = False) -> Scene:
        """A still, which counts as settled at once. Tracking starts afresh after it."""
        second_opinion = self._held_region if self._refines else None
        regions = find_objects(image, self._ignore, 1 if only_topic else None, second_opinion)
        objects = tuple(self._describer.still(image, region) for region in regions)
        topic = objects[0].id if objects else None
        self._observer, self._image = None, image
        self._scene = Scene(objects, topic, photo_id, True, image.shape[1], image.shape[0])
        return self._scene

    def attend(self, target: str | Box) -> Scene:
        """Start a dialogue about an object, or about whatever a box holds."""
        if self._image is None:
            raise Refusal("there is nothing in view to attend to")
        meant = pointed_at(self._scene, self._image, target)
        if self._observer:
            self._scene = self._observer.attend(meant)
            return self._scene
        objects = self._scene.objects
        if isinstance(meant, Region):
            meant = self._describer.still(self._image, meant)
            objects += (meant,)
        showing = self._describer.new_id()
        self._scene = replace(self._scene, objects=objects, topic=meant.id, showing=showing)
        return self._scene

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    @cached_property
    def _segmenter(self) -> Segmenter | None:
        """Loaded when first needed, which on a tidy table is never."""
        try:
            return Segmenter(self._model_folder)
        except Refusal as error:
            logging.getLogger(__name__).warning("Outlining by colour alone: %s", error)
            return None

    def _held_region(self, image: Image, focus: Mask) -> Region | None:
        return held_region(self._segmenter, image, focus) if self._segmenter else None


def _read_ignore_mask(path: Path) -> Mask:
    ignore = read_photo(path).max(axis=2) > 127
    if ignore.all():
        raise Refusal(f"the ignore mask {path} hides everything: white is ignored, black is seen")
    return ignore
