"""Fit the weights by which the model detector chooses among SAM's proposals.

python benchmarks/fit_objectness.py DATA_DIR

It reads only the development scenes. The close-ups have no masks, so their chief object is
model-labelled: the largest sure mask in the middle.
"""

import argparse
import json
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.depth.detector import find_standing
from colour_learner.vision.detection.detector import centrality
from colour_learner.vision.detection.model.detector import ModelDetector
from colour_learner.vision.detection.model.objectness import WEIGHTS_FILE, measure
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.photos import read_photo
from show_and_tell_app.components.settings import PerceptionSettings
from show_and_tell_app.locations import models_folder
from support.scoring import annotated_scenes

REACH = PerceptionSettings().reach
WHOLE_OBJECT = 0.7
"""The IoU from which a proposal counts as a true object."""
LARGE_PROPOSAL = 0.05
REGULARISATION = 10


def is_set_aside(scene):
    """Of OSD's test scenes, those whose number is no multiple of four are only ever scored."""
    return scene.name.startswith("test") and int(scene.name[4:]) % 4 != 0


def examples(detector, frame, scene=None):
    """Each proposal's measures, whether it is a whole object, and its weight."""
    search = detector.search(frame, find_standing(frame, REACH))
    proposals = search.candidates()
    if not proposals:
        return []
    if scene:
        enlarged = [masks.resized(proposal.mask, frame.image.shape) for proposal in proposals]
        overlaps = scene.overlaps(enlarged).max(axis=0)
    else:
        chief = max(proposals, key=chief_merit)
        overlaps = [masks.mask_overlap(chief.mask, proposal.mask) for proposal in proposals]
    # Choosing a pile loses every object in it, so large mistakes weigh more than small ones.
    weights = [min(proposal.mask.mean() / LARGE_PROPOSAL, 1) ** 0.5 for proposal in proposals]
    wholes = np.greater(overlaps, WHOLE_OBJECT)
    return list(zip(measure(search, proposals), wholes, weights, strict=True))


def chief_merit(proposal):
    middle = centrality(masks.bounds(proposal.mask), proposal.mask.shape)
    return proposal.area**0.5 * proposal.segment.confidence**2 * middle


def fitted(rows):
    names = list(rows[0][0])
    model = LogisticRegression(C=REGULARISATION, fit_intercept=False, max_iter=2000)
    measures, wholes, weights = zip(*rows, strict=True)
    model.fit([[row[name] for name in names] for row in measures], wholes, sample_weight=weights)
    return dict(zip(names, model.coef_[0].round(3).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, detector = parser.parse_args().data, ModelDetector(models_folder(), REACH)
    tables = [scene for scene in annotated_scenes(data / "osd") if not is_set_aside(scene)]
    tables += annotated_scenes(data / "lab_tables")
    close_ups = (
        sorted(data.glob("office/webcam/*.jpg"))[1::6]
        + sorted(data.glob("cartons/train/*.jpg"))[::10]
    )
    colour_only = [
        *(
            examples(detector, s.frame(), s)
            for s in tables + annotated_scenes(data / "blocks")[::3]
        ),
        *(examples(detector, Frame(read_photo(file), 0)) for file in close_ups),
    ]
    with_depth = [examples(detector, scene.frame("depth"), scene) for scene in tables]
    weights = {
        "colour_only": fitted([row for rows in colour_only for row in rows]),
        "with_depth": fitted([row for rows in with_depth for row in rows]),
    }
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
