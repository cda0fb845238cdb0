"""Turn regions of images into the views and objects of a scene."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import cv2
import numpy as np

from colour_learner.values import Sample, SceneObject, Vector, View
from colour_learner.vision.detection import masks
from colour_learner.vision.features.registry import Feature
from colour_learner.vision.images.colourless import is_colourless
from colour_learner.vision.samples import Image, Mask, Region, cut_sample


@dataclass(frozen=True)
class Glance:
    sample: Sample
    features: Mapping[str, Vector]
    colourless: bool


@dataclass(frozen=True)
class Describer:
    features: Sequence[Feature]
    new_id: Callable[[], str]
    worker: Executor | None = None
    """Where to measure features that take longer than a frame."""

    def start_glance(self, image: Image, region: Region) -> Future[Glance]:
        if self.worker:
            return self.worker.submit(self.glance, image, region)
        done: Future[Glance] = Future()
        done.set_result(self.glance(image, region))
        return done

    def glance(self, image: Image, region: Region) -> Glance:
        sample = cut_sample(image, region)
        vectors = {feature.key: feature.extract([sample]) for feature in self.features}
        return Glance(sample, vectors, is_colourless(image))

    def view(self, glances: Sequence[Glance]) -> View:
        means = {
            key: np.stack([glance.features[key] for glance in glances]).mean(axis=0)
            for key in glances[0].features
        }
        samples = tuple(glance.sample for glance in glances)
        return View(self.new_id(), samples, means, all(glance.colourless for glance in glances))

    def still(self, image: Image, region: Region) -> SceneObject:
        return self.outlined(self.new_id(), region, self.view([self.glance(image, region)]))

    @staticmethod
    def outlined(object_id: str, region: Region, view: View | None) -> SceneObject:
        return SceneObject(object_id, region.box, polygon(region.mask, region.box[:2]), view)


def polygon(
    mask: Mask, corner: tuple[int, int] = (0, 0), scale: float = 1.0
) -> tuple[tuple[int, int], ...]:
    """The outer outline in a few dozen points."""
    contour = masks.outer_contour(mask)
    points = cv2.approxPolyDP(contour, max(0.8, 0.003 * len(contour)), True)[:, 0]
    return tuple((x, y) for x, y in ((points + 0.5) * scale + corner).astype(int).tolist())
