"""Frames and photos in, scenes out."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import inf
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal
from colour_learner.values import Box, Scene
from colour_learner.vision.describing import Describer
from colour_learner.vision.detection.detector import Detection
from colour_learner.vision.detection.external import ExternalDetector, LabelledBox
from colour_learner.vision.detection.selection import DetectorSet
from colour_learner.vision.features.registry import Feature
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.photos import read_photo
from colour_learner.vision.pointing.pointed_things import PointedThings
from colour_learner.vision.pointing.pointer import Pointer
from colour_learner.vision.samples import Image, Mask
from colour_learner.vision.tracking.corrections import Corrections
from colour_learner.vision.tracking.keyframe_scheduler import Detectors
from colour_learner.vision.tracking.observer import Observer
from colour_learner.vision.tracking.photo import PhotoObserver
from show_and_tell_app.components.settings import PerceptionSettings

_FAST_COMPUTER = 0.5
"""Seconds in which a fast computer has the model's answer."""
_DEFAULTS = PerceptionSettings()


class Perception:
    """`recorded` frames wait for the models, so that a recording always gives the same scenes."""

    def __init__(
        self,
        features: Sequence[Feature],
        models: Path,
        new_id: Callable[[], str],
        settings: PerceptionSettings = _DEFAULTS,
        recorded: bool = False,
    ) -> None:
        self.pointed_things = PointedThings()
        ignore = _read_ignore_mask(path) if (path := settings.ignore_mask_path) else None
        self._detectors = DetectorSet(settings.detector, models, settings.reach, ignore)
        self._detecting, self._measuring = (
            ThreadPoolExecutor(1, name) for name in ("detector", "features")
        )
        slow = any(entry.model and (models / entry.model).is_dir() for entry in ATTRIBUTES.values())
        self._describer = Describer(features, new_id, self._measuring if slow else None)
        self._longest_wait = _FAST_COMPUTER if recorded else inf
        self._camera_corrections, self._photo_corrections = Corrections(), Corrections()
        self._observer: Observer | PhotoObserver | None = None
        self._scene = Scene()
        self._pointed_showing: str | None = None

    @property
    def settled(self) -> bool:
        """Whether more frames like the last would change nothing."""
        return not isinstance(self._observer, Observer) or self._observer.settled

    def see(self, frame: Frame) -> Scene:
        observer = self._observer
        if not isinstance(observer, Observer) or observer.frame.image.shape != frame.image.shape:
            observer = self._observer = self._new_observer(frame)
        return self._noted(observer.see(frame))

    def photo(self, photo: Image | Frame, photo_id: str, only_topic: bool = False) -> Scene:
        """Segment a still, which counts as settled at once. Tracking starts afresh after it."""
        frame = photo if isinstance(photo, Frame) else Frame(photo, 0.0)
        found = self._detectors.detect(frame)
        recalled = self._recall(frame.image, found.detections)
        self._observer = PhotoObserver(
            frame, found, recalled, self._describer, self._photo_corrections, photo_id, only_topic
        )
        return self._noted(self._observer.scene())

    def take_external(
        self, objects: NDArray[np.integer] | Sequence[LabelledBox], stamp_ns: int
    ) -> None:
        """Use another node's label image or boxes for the frame with this stamp."""
        if isinstance(self._observer, Observer) and self._observer.external:
            detector = ExternalDetector(objects, self._pointer.outline_box, self._detectors.reach)
            self._observer.external.offer(self._detectors.finished(detector), stamp_ns)

    def attend(self, target: str | Box) -> Scene:
        """Start a dialogue about an object, or about whatever a click or a box means."""
        observer = self._in_view()
        sightings = observer.sightings()
        if isinstance(target, str):
            if target not in sightings:
                raise Refusal(f"there is no object {target!r} in view")
            return self._noted(observer.attend(sightings[target].detection))
        pointed_last = self._scene.showing == self._pointed_showing
        topic = sightings.get(self._scene.topic or "") if pointed_last else None
        known = observer.detections()
        meant = self._pointer.meant(
            observer.frame.image,
            target,
            known,
            topic.detection if topic else None,
            observer.found.faces,
        )
        scene = observer.attend(meant) if meant in known else observer.pin([meant])
        self._pointed_showing = scene.showing
        return self._noted(scene)

    def ignore(self, object_id: str) -> Scene:
        """Stop taking something for an object."""
        observer = self._in_view()
        sighting = observer.sightings().get(object_id)
        return self._noted(observer.drop(sighting) if sighting else observer.scene())

    def split(self, object_id: str) -> Scene:
        """Part an object in two, and start a dialogue about one of them."""
        observer = self._in_view()
        if not (sighting := observer.sightings().get(object_id)):
            raise Refusal("that is no longer in view")
        return self._noted(
            observer.pin(self._pointer.split(observer.frame.image, sighting.detection))
        )

    def end_topic(self, problem: str) -> Scene:
        """The scene after pointing has failed. Words must not go to the topic before it."""
        return replace(self._noted(self._in_view().attend(None)), problem=problem)

    def close(self) -> None:
        for worker in (self._detecting, self._measuring):
            worker.shutdown(cancel_futures=True)

    @property
    def _pointer(self) -> Pointer:
        return Pointer(lambda: self._detectors.model)

    def _new_observer(self, first: Frame) -> Observer:
        chosen = self._detectors
        fast = None if chosen.kind == "external" else chosen.for_stream
        detectors = Detectors(
            fast, chosen.slow, chosen.outline_box, self._detecting, self._longest_wait
        )
        self._camera_corrections.clear_pins()
        return Observer(
            first,
            detectors,
            self._describer,
            self._camera_corrections,
            self._recall,
            self._scene.showing,
        )

    def _recall(self, image: Image, known: Sequence[Detection]) -> list[Detection]:
        return self.pointed_things.search(image, known)

    def _in_view(self) -> Observer | PhotoObserver:
        if self._observer is None:
            raise Refusal("there is nothing in view to attend to")
        return self._observer

    def _noted(self, scene: Scene) -> Scene:
        self._scene = scene
        return scene


def _read_ignore_mask(path: Path) -> Mask:
    ignore = read_photo(path).max(axis=2) > 127
    if ignore.all():
        raise Refusal(f"the ignore mask {path} hides everything: white is ignored, black is seen")
    return ignore
