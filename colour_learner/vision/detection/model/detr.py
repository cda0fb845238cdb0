"""DETR (Carion et al., 2020): boxes round people, and round the everyday things that it knows."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from colour_learner.values import Box
from colour_learner.vision.detection.model.runtime import model_input, open_session
from colour_learner.vision.samples import Image

FOLDER = "people"
MODEL_FILE = "model.onnx"
SIZE = (416, 320)
PERSON = 1
"""COCO's class number."""

_LEAST_SCORE = 0.3


@dataclass(frozen=True)
class ClassBox:
    box: Box
    coco_class: int
    score: float


class Detr:
    def __init__(self, models: Path) -> None:
        self._session = open_session(models / FOLDER / MODEL_FILE, SIZE)

    def boxes(self, image: Image, grid_shape: tuple[int, int]) -> list[ClassBox]:
        """Find boxes, the surest first, in cells of a grid that is stretched over the image."""
        scores, boxes = self._session.run(None, {"picture": model_input(image, SIZE)})
        centres, halves = boxes[:, :2], boxes[:, 2:] / 2
        corners = np.hstack([centres - halves, centres + halves]).clip(0, 1)
        cells = (corners * (grid_shape[::-1] * 2)).round().astype(int).tolist()
        found = [
            ClassBox(tuple(box), int(row.argmax()), float(row.max()))
            for box, row in zip(cells, scores, strict=True)
            if row.max() > _LEAST_SCORE
        ]
        return sorted(found, key=lambda entry: -entry.score)
