"""A robot that is shown painted, patterned and printed things, and told their words directly."""

from dataclasses import replace

import cv2
import numpy as np

from colour_learner.attributes import ATTRIBUTES
from colour_learner.memory.store import Memory
from colour_learner.values import Label, Lesson, View
from colour_learner.vision.detection import masks
from colour_learner.vision.samples import cut_sample
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder
from show_and_tell_app.table import Table
from show_and_tell_app.table.table import PAINTS
from support.app import view_of

PAINTS = {**PAINTS, "white": (245, 245, 245)}


class Pupil(ConceptLearner):
    def __init__(self, path=None):
        super().__init__(Memory(path), models_folder(), dict.fromkeys(ATTRIBUTES, "default"))
        self.table = Table(0)

    def solid(self, colour=None, shape=None, second=None, pattern="halved"):
        """A view of a new thing."""
        thing = replace(self.table.thing(shape=shape), turn=20, gloss=0.1)
        if colour:
            thing = replace(thing, paint=PAINTS[colour])
        if second:
            thing = replace(thing, pattern=pattern, second_paint=PAINTS[second])
        return self.look_at(thing)

    def look_at(self, thing, setting=None):
        return view_of(self.table.picture([thing], setting).objects[0])

    def tell(self, view, *labels, **words):
        labels += tuple(Label(attribute, word) for attribute, word in words.items())
        self.teach(Lesson(new_id(), view, labels))
        return view

    def says(self, view, attribute):
        """The words that it would act on."""
        belief = self.believe(view)[attribute]
        several = {word for word, support in belief.words.items() if support.sure}
        return several if belief.words or not belief.sure else {belief.answer.word}

    def fit(self, view, **word):
        return self.support(view, Label(*next(iter(word.items()))))


def carton(design, pose=0):
    """A view of a box with a random print on it. `pose` seeds its turn, size and noise."""
    random = np.random.default_rng(design)
    face = np.full((240, 160, 3), random.integers(60, 230, 3), np.uint8)
    inks = random.integers(0, 255, (3, 3)).tolist()
    for index, corner in enumerate(random.integers(0, (140, 240), (45, 2)).tolist()):
        cv2.putText(face, chr(random.integers(65, 91)), corner, 0, 1, inks[index % 3], 3)
    random = np.random.default_rng(pose)
    matrix = cv2.getRotationMatrix2D((80, 120), random.uniform(-10, 10), random.uniform(0.8, 1.1))
    layers = np.dstack([face, np.full(face.shape[:2], 255, np.uint8)])
    moved = cv2.warpAffine(layers, matrix + np.array([0, 0, 80]), (320, 400))
    image = (moved[..., :3] + random.normal(0, 2, (400, 320, 3))).clip(0, 255).astype(np.uint8)
    return View(new_id(), (cut_sample(image, masks.region(moved[..., 3] > 127)),))
