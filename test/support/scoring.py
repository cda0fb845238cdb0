"""Read the labelled scenes of the public data sets, and score detections against them."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from colour_learner.vision.detection import masks
from colour_learner.vision.geometry.camera import CameraModel
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.photos import read_photo

CAMERAS = {
    "osd": CameraModel(525, 525, 319.5, 239.5),
    "lab_tables": CameraModel(612.9, 613.2, 322.5, 248.2),
}


@dataclass(frozen=True)
class AnnotatedScene:
    folder: Path
    file: str
    boxes: list
    nouns: list

    @property
    def name(self):
        return Path(self.file).stem

    def frame(self, depth=None):
        """`depth` names the folder of depth images."""
        frame = Frame(read_photo(self.folder / self.file), 0, camera=CAMERAS.get(self.folder.name))
        if not depth:
            return frame
        millimetres = cv2.imread(
            str(self.folder / depth / f"{self.name}.png"), cv2.IMREAD_UNCHANGED
        )
        return replace(
            frame, depth=np.where(millimetres > 0, millimetres / 1000, np.nan).astype("f")
        )

    def true_masks(self):
        """None for a set that has only boxes."""
        file = self.folder / "mask" / f"{self.name}.png"
        if not file.exists():
            return None
        labels = cv2.imread(str(file), cv2.IMREAD_UNCHANGED)
        return [labels == number for number in np.unique(labels)[1:]]

    def overlaps(self, found):
        """The IoU of each true object with each of some masks of the whole picture."""
        if truths := self.true_masks():
            rows = [[masks.mask_overlap(truth, mask) for mask in found] for truth in truths]
        else:
            rows = [
                [masks.overlap(box, masks.bounds(mask)) for mask in found] for box in self.boxes
            ]
        return np.array(rows).reshape(len(rows), len(found))


def annotated_scenes(folder):
    scenes = {}
    table = folder / "objects.csv" if (folder / "objects.csv").exists() else folder / "labels.csv"
    with table.open(newline="") as file:
        for row in csv.DictReader(file):
            scene = scenes.setdefault(row["file"], AnnotatedScene(folder, row["file"], [], []))
            scene.boxes.append(tuple(int(row[edge]) for edge in ("x0", "y0", "x1", "y1")))
            scene.nouns.append(row["shape"])
    return [scenes[name] for name in sorted(scenes)]


@dataclass(frozen=True)
class Score:
    overlap_f: float
    """Xie et al.'s overlap F-measure; 0 for a set that has only boxes."""
    found: int
    """True objects that a detection matches at an IoU of 0.5."""
    objects: int
    extra: int


def score(scene, found):
    """Score masks of the whole picture, matched one to one with the true objects."""
    overlaps = scene.overlaps(found)
    rows, columns = linear_sum_assignment(-overlaps / (1 + overlaps))
    matched = int((overlaps[rows, columns] >= 0.5).sum())
    overlap_f = 0.0
    if truths := scene.true_masks():
        shared = sum(masks.area(truths[r] & found[c]) for r, c in zip(rows, columns, strict=True))
        overlap_f = 2 * shared / sum(map(masks.area, [*truths, *found]))
    return Score(overlap_f, matched, len(overlaps), len(found) - matched)


def summary(scores):
    """Mean overlap F, recall, and extra detections a frame."""
    return (
        float(np.mean([s.overlap_f for s in scores])),
        sum(s.found for s in scores) / sum(s.objects for s in scores),
        float(np.mean([s.extra for s in scores])),
    )
