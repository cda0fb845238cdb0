"""Labelled photos, found and measured by the product, with a cache for repeated runs."""

import pickle
from dataclasses import replace
from hashlib import sha256
from itertools import count
from pathlib import Path

import click
import cv2
import numpy as np

from colour_learner.concepts.learners import feature_for
from colour_learner.memory.store import Memory
from colour_learner.values import Lesson, Scene, SceneObject, View
from colour_learner.vision.detection import masks
from colour_learner.vision.images.photos import read_photo
from colour_learner.vision.samples import cut_sample
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.datasets.instruction import labels_of
from show_and_tell_app.datasets.labels import read_labels
from show_and_tell_app.locations import models_folder
from show_and_tell_app.studies.lesson import Specimen, measure

FOLDER = click.Path(file_okay=False, path_type=Path)


def options(command):
    """Adds DATA_DIR, --masks and --cache, for a `Photos`."""
    masks_help = "Use the masks in MASKS/SET, which `describe --masks` wrote, where there are any."
    cache_help = "Keep the objects found and their features here. Empty it when a detector changes."
    command = click.option("--masks", "masks_folder", type=FOLDER, help=masks_help)(command)
    command = click.option("--cache", type=FOLDER, help=cache_help)(command)
    return click.argument("data", type=FOLDER)(command)


class Photos:
    def __init__(self, data, masks_folder=None, cache=None):
        self.data, self._masks, self._cache = data, masks_folder, cache
        self._ids = map(str, count())
        if cache:
            cache.mkdir(parents=True, exist_ok=True)

    def specimens(self, name, features):
        """By labelled photo, its chief object with these features."""
        photos = read_labels(self.data / name / "labels.csv")
        file = self._cache and self._cache / f"{name}.pickle"
        if self._masks and (self._masks / name).is_dir():
            views = [self._masked(name, photo.file) for photo in photos]
        elif file and file.exists():
            views = pickle.loads(file.read_bytes())
        else:
            views = [specimen.view for specimen in measure(photos, [], models_folder()).values()]
            if file:
                file.write_bytes(pickle.dumps(views))
        return {
            photo: Specimen(photo.truth, view and self.measured(view, features))
            for photo, view in zip(photos, views, strict=True)
        }

    def view(self, image, mask):
        if not mask.any():
            return None
        return View(next(self._ids), (cut_sample(image, masks.region(mask)),))

    def measured(self, view, features):
        return replace(view, features={f.key: f.extract(view.samples) for f in features})

    def features(self, attributes, learner="default"):
        return {a: self._cached(feature_for(learner, a, models_folder())) for a in attributes}

    def robot(self, attributes, specimens=(), learner="default"):
        """One that has been told these specimens' words, as by `learn`."""
        learners, features = dict.fromkeys(attributes, learner), self.features(attributes, learner)
        robot = ConceptLearner(Memory(None), models_folder(), learners, features=features)
        if told := [specimen for specimen in specimens if specimen.view]:
            robot.teach_all(
                Lesson(next(self._ids), s.view, labels_of(s.truth, attributes)) for s in told
            )
        return robot

    def _masked(self, name, file):
        relative = file.relative_to(self.data / name).with_suffix(".png")
        labels = cv2.imread(str(self._masks / name / relative), cv2.IMREAD_UNCHANGED)
        return self.view(read_photo(file), labels == 1)

    def _cached(self, feature):
        def measure(patch):
            content = (
                patch.crop.tobytes() + patch.mask.tobytes() + repr(patch.surroundings).encode()
            )
            file = self._cache / f"{feature.key}-{sha256(content).hexdigest()[:20]}.npy"
            if not file.exists():
                np.save(file, feature.measure(patch))
            return np.load(file)

        return replace(feature, measure=measure) if self._cache else feature


def scene_of(views):
    """A photo in which these stand in a row."""
    things = [
        SceneObject(view.id, (100 * place, 0, 100 * place + 80, 80), view=view)
        for place, view in enumerate(views)
    ]
    return Scene(tuple(things), things[0].id, things[0].id, True, 100 * len(things), 100)
