"""Detections that another program has made: a label image, or boxes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.depth.cloud import Cloud
from colour_learner.vision.detection.depth.table import find_table
from colour_learner.vision.detection.detector import (
    MOST_OBJECTS,
    Detection,
    Segmentation,
    by_prominence,
)
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image

_PERSON_CLASSES = ("person", "people", "hand", "face", "human")
_SMALLEST_SIDE = 4


@dataclass(frozen=True)
class LabelledBox:
    box: Box
    class_name: str = ""
    score: float = 1.0


@dataclass(frozen=True, eq=False)
class ExternalDetector:
    """Gives one message's objects, for the frame that the message is about."""

    objects: NDArray[np.integer] | Sequence[LabelledBox]
    """A label image of any resolution, in which 0 is no object; or boxes in the frame's pixels."""
    outline_box: Callable[[Image, Box], Detection]
    reach: float

    def detect(self, frame: Frame) -> Segmentation:
        shape = frame.image.shape
        if isinstance(self.objects, np.ndarray):
            found = Segmentation(by_prominence(_from_labels(self.objects, shape), shape))
        else:
            found = self._from_boxes(self.objects, frame.image)
        table = None if frame.depth is None else find_table(Cloud(frame, frame.depth), self.reach)
        return replace(found, plane=table.plane if table else None)

    def _from_boxes(self, boxes: Sequence[LabelledBox], image: Image) -> Segmentation:
        height, width = image.shape[:2]
        things: list[Detection] = []
        people = np.zeros((height, width), bool)
        for entry in sorted(boxes, key=lambda entry: -entry.score)[:MOST_OBJECTS]:
            x0, y0, x1, y1 = masks.clipped(entry.box, image.shape)
            if min(x1 - x0, y1 - y0) < _SMALLEST_SIDE:
                continue
            found = self.outline_box(image, (x0, y0, x1, y1))
            if entry.class_name.lower() in _PERSON_CLASSES:
                people |= masks.painted(found, image.shape)
            else:
                things.append(replace(found, score=min(1.0, entry.score) or 1.0))
        # Where boxes overlap, the smaller thing is the one in front.
        things.sort(key=lambda thing: masks.area(thing.mask))
        apart = [thing.without(things[:number]) for number, thing in enumerate(things)]
        return Segmentation(by_prominence(list(filter(None, apart)), image.shape), people)


def _from_labels(labels: NDArray[np.integer], shape: tuple[int, ...]) -> list[Detection]:
    numbers, areas = np.unique(labels[labels != 0], return_counts=True)
    largest = numbers[np.argsort(-areas, kind="stable")[:MOST_OBJECTS]]
    found = (
        Detection.from_mask(labels == number).rescaled(labels.shape, shape) for number in largest
    )
    return [detection for detection in found if min(detection.mask.shape) >= _SMALLEST_SIDE]
