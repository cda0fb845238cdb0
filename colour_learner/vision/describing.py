"""Turn detections into the views and objects of a scene."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import cv2
import numpy as np

from colour_learner.values import Sample, SceneObject, Vector, View
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.detector import Detection
from colour_learner.vision.features.registry import Feature
from colour_learner.vision.geometry.placement import placed
from colour_learner.vision.geometry.plane import Plane
from colour_learner.vision.images.colourless import is_colourless
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import cut_sample

_OUTLINE_TOLERANCE, _LEAST_TOLERANCE = 0.003, 0.8
"""How far an outline may stray from the mask: as a share of its length, and at least in pixels.
That leaves a few dozen points."""


@dataclass(frozen=True)
class Glance:
    """An object's sample and features from one frame. A view is the mean of a few."""

    sample: Sample
    features: Mapping[str, Vector]
    colourless: bool
    pointed_size: float
    occluded: bool
    """As in `View`."""


@dataclass(frozen=True)
class Describer:
    """Cuts out detected objects, and measures their features."""

    features: Sequence[Feature]
    new_id: Callable[[], str]
    worker: Executor | None = None
    """Where to measure features that take longer than a frame."""

    def start_glance(self, frame: Frame, detection: Detection) -> Future[Glance]:
        """Measure an object on the worker, or at once if there is none."""
        if self.worker:
            return self.worker.submit(self.glance, frame, detection)
        done: Future[Glance] = Future()
        done.set_result(self.glance(frame, detection))
        return done

    def glance(self, frame: Frame, detection: Detection) -> Glance:
        image = frame.image
        sample = cut_sample(image, detection)
        distinct = {feature.key: feature for feature in self.features}
        vectors = {key: feature.extract([sample]) for key, feature in distinct.items()}
        size = max(detection.mask.shape) / max(image.shape[:2]) if detection.pointed else 0.0
        return Glance(sample, vectors, is_colourless(frame), size, detection.occluded)

    def view(self, glances: Sequence[Glance]) -> View:
        """Combine glances of one object into a new view."""
        means = {
            key: np.stack([glance.features[key] for glance in glances]).mean(axis=0)
            for key in glances[0].features
        }
        samples = tuple(glance.sample for glance in glances)
        colourless = all(glance.colourless for glance in glances)
        first = glances[0]
        return View(self.new_id(), samples, means, colourless, first.pointed_size, first.occluded)


def outlined(
    object_id: str, detection: Detection, frame: Frame, plane: Plane | None
) -> SceneObject:
    """Turn a detection into an object with an outline and a position, but as yet no view."""
    contour = masks.outer_contour(detection.mask)
    points = cv2.approxPolyDP(
        contour, max(_LEAST_TOLERANCE, _OUTLINE_TOLERANCE * len(contour)), True
    )[:, 0]
    outline = tuple((x, y) for x, y in (points + detection.box[:2]).tolist())
    thing = SceneObject(object_id, detection.box, outline, clump=detection.clump)
    return placed(thing, detection, frame, plane)
