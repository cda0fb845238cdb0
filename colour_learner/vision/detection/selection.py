"""Put together the detectors that a user's choice and the installed models allow."""

import logging
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from colour_learner.errors import Refusal
from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.contrast.still import ContrastDetector
from colour_learner.vision.detection.contrast.stream import BackgroundDetector
from colour_learner.vision.detection.depth.detector import DepthDetector
from colour_learner.vision.detection.detector import (
    Detection,
    Detector,
    Segmentation,
    with_occlusion,
)
from colour_learner.vision.detection.faces import WithoutPeople
from colour_learner.vision.detection.model import sam
from colour_learner.vision.detection.model.detector import ModelDetector
from colour_learner.vision.detection.registry import DETECTORS
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image, Mask


@dataclass(frozen=True)
class _Finished:
    """What follows every detector: it drops what is in the ignore mask, and marks occlusion."""

    detector: Detector
    ignore: Mask | None
    always_in_doubt: bool = False

    def detect(self, frame: Frame) -> Segmentation:
        found, ignore = self.detector.detect(frame), self.ignore
        _check_result(self.detector, found)
        allowed = tuple(
            detection
            for detection in found.detections
            if ignore is None
            or masks.share_in(masks.painted(detection, frame.image.shape, ignore.shape), ignore)
            < 0.5
        )
        in_doubt = found.in_doubt or self.always_in_doubt
        return replace(found, detections=with_occlusion(allowed), in_doubt=in_doubt)


def _check_result(detector: Detector, found: object) -> None:
    """Refuse what a user's own detector returned, unless it is of the promised types."""
    if not isinstance(found, Segmentation):
        returned = type(found).__name__
    elif strays := [each for each in found.detections if not isinstance(each, Detection)]:
        returned = f"a Segmentation of {type(strays[0]).__name__}"
    else:
        return
    raise Refusal(
        f"{type(detector).__name__}.detect must return a Segmentation of Detections, "
        f"but it returned {returned}"
    )


class DetectorSet:
    """The detectors for `kind`, a name in `DETECTORS`. It is itself the detector for photos."""

    def __init__(self, kind: str, models: Path, reach: float, ignore: Mask | None) -> None:
        self.kind, self.reach = kind, reach
        self._models, self._ignore = models, ignore
        self._chosen = None if kind in DETECTORS.reserved else DETECTORS.make(kind, models, reach)
        """The one detector that the user asked for. It is loaded now, so that it refuses now."""
        self.has_model = kind not in ("contrast", "depth") and (models / sam.FOLDER).is_dir()

    def detect(self, frame: Frame) -> Segmentation:
        found = self.without_models().detect(frame)
        if found.in_doubt and (slow := self.slow()):
            return slow.detect(frame)
        return found

    def for_stream(self) -> Detector:
        return self._fast(BackgroundDetector(self._ignore))

    def slow(self) -> Detector | None:
        if self._chosen and not isinstance(self._chosen, ModelDetector):
            return self.finished(self._chosen)
        return self.finished(_WhenLoaded(self)) if self.has_model else None

    def outline_box(self, image: Image, box: Box) -> Detection | None:
        return self.model.outline_box(image, box) if self.model else None

    def finished(self, detector: Detector) -> Detector:
        return _Finished(detector, self._ignore)

    @cached_property
    def model(self) -> ModelDetector | None:
        """Loaded when first needed, which on a tidy table is never."""
        if isinstance(self._chosen, ModelDetector):
            return self._chosen
        try:
            return ModelDetector(self._models, self.reach) if self.has_model else None
        except Refusal as error:
            logging.getLogger(__name__).warning("Finding objects without the models: %s", error)
            self.has_model = False
            return None

    def without_models(self) -> Detector:
        return self._fast(ContrastDetector(self._ignore))

    def _fast(self, by_colour: Detector) -> Detector:
        detector = by_colour if self.kind == "contrast" else DepthDetector(by_colour, self.reach)
        if not self.has_model:
            detector = WithoutPeople(detector)
        return _Finished(detector, self._ignore, always_in_doubt=self._chosen is not None)


@dataclass(frozen=True)
class _WhenLoaded:
    """Loads the models on the thread that first uses them, which is not the one for frames."""

    detectors: DetectorSet

    def detect(self, frame: Frame) -> Segmentation:
        return (self.detectors.model or self.detectors.without_models()).detect(frame)
