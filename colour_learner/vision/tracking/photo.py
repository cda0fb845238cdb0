"""The objects of a photo, which are settled at once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from colour_learner.values import Scene, SceneObject
from colour_learner.vision.describing import Describer, outlined
from colour_learner.vision.detection.detector import Detection, Segmentation
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.tracking.corrections import Corrections
from colour_learner.vision.tracking.keyframe import Sighting

_NO_LIGHT = np.zeros(3, np.float32)


class PhotoObserver:
    """Offers for a photo what `Observer` does for a camera: attending, pinning and dropping."""

    def __init__(
        self,
        frame: Frame,
        found: Segmentation,
        recalled: Sequence[Detection],
        describer: Describer,
        corrections: Corrections,
        photo_id: str,
        only_topic: bool,
    ) -> None:
        self.frame, self.found, self.corrections = frame, found, corrections
        self._describer, self._showing, self._only_topic = describer, photo_id, only_topic
        self._sightings = self._sighted(found.detections)
        self._objects: dict[Detection, SceneObject] = {}
        corrections.clear_pins()
        corrections.pin(self._sighted(recalled), replace_dropped=False)
        self._topic = next((sighting.detection for sighting in self._visible()), None)

    def sightings(self) -> dict[str, Sighting]:
        """Each object's sighting, by its id."""
        visible = {sighting.detection: sighting for sighting in self._visible()}
        return {
            thing.id: visible[found] for found, thing in self._objects.items() if found in visible
        }

    def detections(self) -> list[Detection]:
        return [sighting.detection for sighting in self._visible()]

    def attend(self, detection: Detection | None) -> Scene:
        """Start a dialogue about an object, or about none."""
        self._topic, self._showing = detection, self._describer.new_id()
        return self.scene()

    def pin(self, detections: Sequence[Detection]) -> Scene:
        self.corrections.pin(self._sighted(detections))
        return self.attend(detections[0])

    def drop(self, sighting: Sighting) -> Scene:
        self.corrections.drop(sighting)
        return self.scene()

    def scene(self) -> Scene:
        frame, plane = self.frame, self.found.plane
        detections = [d for d in self.detections() if d is self._topic or not self._only_topic]
        self._objects = {d: self._objects.get(d) or self._described(d) for d in detections}
        topic = self._objects.get(self._topic) if self._topic else None
        height, width = frame.image.shape[:2]
        return Scene(
            tuple(self._objects.values()),
            topic.id if topic else None,
            self._showing,
            still=True,
            width=width,
            height=height,
            needs_models=self.found.cluttered,
            plane=plane.coefficients if plane else None,
        )

    def _visible(self) -> list[Sighting]:
        return self.corrections.applied(self._sightings, self.frame.image, _NO_LIGHT)

    def _sighted(self, detections: Sequence[Detection]) -> list[Sighting]:
        return [Sighting.of(detection, self.frame.image, _NO_LIGHT) for detection in detections]

    def _described(self, detection: Detection) -> SceneObject:
        describer = self._describer
        thing = outlined(describer.new_id(), detection, self.frame, self.found.plane)
        return replace(thing, view=describer.view([describer.glance(self.frame, detection)]))
