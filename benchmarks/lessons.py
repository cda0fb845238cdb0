"""Score 300-object lessons with the strict tutor, on photos that were kept out of them.

    python benchmarks/lessons.py DATA_DIR [--seeds N] [--sets NAME,NAME] [OPTIONS]

It uses the pretrained models if they are installed; point SHOW_AND_TELL_MODELS at an empty folder
for the figures without. Each seed gives another order and, where groups allow, another split.
"""

import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).parents[1]))

from photo_sets import Photos, options

from colour_learner.vision.images.photos import read_photo
from dialogue_manager.policies.policy import Situation
from dialogue_manager.policies.registry import make_policy
from dialogue_manager.tutor.simulated import SimulatedTutor
from show_and_tell_app.datasets.labels import attributes_of, read_labels, split, words_of
from show_and_tell_app.locations import models_folder
from show_and_tell_app.studies.lesson import SimulatedSession, accuracy, measure

SETS = "set_cards,gazebo_table,lego_colours,eth80"
METHODS = {"default": ("default", "default"), "2017": ("sgd", "constant")}
"""A learner and a policy."""
OBJECTS = 300
FAMILIAR = 150
"""Objects taught before an untaught word or a new light comes."""
ADAPTING = 30
"""Objects taught in the new light."""
CALIBRATED_AFTER = 100
MOST_UNTAUGHT = 8
NEW_LIGHTS = {"warm": (0.5, 0.85, 1.2), "cool": (1.25, 0.95, 0.6), "dim": (0.4, 0.4, 0.4)}
"""Gains on linear blue, green and red, with no white balance to undo them."""
RELIT_SETS = ("gazebo_table", "lego_colours")


@dataclass
class Robot:
    knowledge: object
    tutor: SimulatedTutor
    classroom: SimulatedSession

    def teach(self, specimens):
        for specimen in specimens:
            self.classroom.teach(specimen)
        return self

    def accuracy(self, test):
        return accuracy(self.knowledge, test)


class DataSet:
    def __init__(self, source, name, methods, seeds):
        self.source = source
        self.photos = read_labels(source.data / name / "labels.csv")
        self.attributes = attributes_of(self.photos)
        self.words = words_of(self.photos)
        self.seeds = range(seeds)
        self.features = [
            feature
            for method in methods
            for feature in source.features(self.attributes, METHODS[method][0]).values()
        ]
        self.specimens = source.specimens(name, self.features)

    def split(self, seed, specimens=None):
        specimens = specimens or self.specimens
        return ([specimens[photo] for photo in side] for side in split(self.photos, seed))

    def robot(self, seed, method="default", wrong_labels=0.0):
        learner, policy = METHODS[method]
        knowledge = self.source.robot(self.attributes, learner=learner)
        tutor = SimulatedTutor(seed=seed, wrong_labels=wrong_labels, words=self.words)
        return Robot(
            knowledge, tutor, SimulatedSession(knowledge, make_policy(policy, seed), tutor, seed)
        )

    def relit(self, gains):
        """Change the photos' light, then find and measure their objects again."""
        levels = (np.arange(256)[:, None, None] / 255) ** 2.2 * gains
        table = (levels.clip(0, 1) ** (1 / 2.2) * 255).round().astype(np.uint8)
        with tempfile.TemporaryDirectory() as folder:
            copies = [replace(p, file=Path(folder, f"{i}.bmp")) for i, p in enumerate(self.photos)]
            for photo, copy in zip(self.photos, copies, strict=True):
                cv2.imwrite(str(copy.file), cv2.LUT(read_photo(photo.file), table))
            measured = measure(copies, self.features[: len(self.attributes)], models_folder())
        return {p: measured[c] for p, c in zip(self.photos, copies, strict=True)}


def lessons(data, method, wrong_labels, slip=False):
    """Print accuracy and cost. With `slip`, one of the first three objects gets a wrong word."""
    scores = []
    for seed in data.seeds:
        lesson, test = data.split(seed)
        if slip:
            random = Random(seed)
            place, name = random.randrange(3), random.choice(data.attributes)
            truth = lesson[place].truth
            wrong = random.choice([word for word in data.words[name] if word != truth[name]])
            lesson[place] = replace(lesson[place], truth={**truth, name: wrong})
        robot = data.robot(seed, method, wrong_labels).teach(lesson[:OBJECTS])
        scores.append((robot.accuracy(test), robot.tutor.cost))
    right, cost = np.array(scores).T
    mistakes = "an early slip" if slip else f"{wrong_labels:.0%} wrong labels"
    print(
        f"  {method}, {mistakes}: accuracy {right.mean():.3f} "
        f"(least {right.min():.3f}) at cost {cost.mean():.0f} (most {cost.max():.0f})"
    )


def calibration(data):
    """Print the best guess's expected calibration error, in ten bins, over all seeds."""
    marks = []
    for seed in data.seeds:
        lesson, test = data.split(seed)
        knowledge = data.robot(seed).teach(lesson[:CALIBRATED_AFTER]).knowledge
        marks += [
            (belief.confidence, belief.guesses[0].word == specimen.truth[attribute])
            for specimen in test
            if specimen.view
            for attribute, belief in knowledge.believe(specimen.view).items()
        ]
    confidence, right = np.array(marks).T
    bins = np.minimum(confidence * 10, 9).astype(int)
    error = np.abs(np.bincount(bins, right - confidence)).sum() / len(marks)
    print(f"  calibration error after {CALIBRATED_AFTER} objects: {error:.3f}")


def untaught_words(data, attribute):
    """Keep one word out of the lesson, then show pairs of things that need it."""
    words = data.words[attribute]
    noticed, nameless = [], []
    for seed, word in enumerate(words[:: -(-len(words) // MOST_UNTAUGHT)]):
        lesson, test = data.split(seed)
        familiar = [specimen for specimen in lesson if specimen.truth[attribute] != word]
        knowledge = data.robot(seed).teach(familiar[:FAMILIAR]).knowledge
        new = [s for s in lesson + test if s.truth[attribute] == word and s.view][:40]
        beliefs = [knowledge.believe(specimen.view).get(attribute) for specimen in new]
        policy = make_policy("default", seed)
        asked = [bool(b and policy.decide(Situation({attribute: b}))) for b in beliefs]
        noticed.append(np.mean([a or b for a, b in zip(asked[::2], asked[1::2], strict=False)]))
        nameless.append(np.mean([not (belief and belief.fits) for belief in beliefs]))
    print(
        f"  an untaught {attribute}: asked about within two showings {np.mean(noticed):.0%}; "
        f'"no word" {np.mean(nameless):.0%}'
    )


def new_light(data, name):
    """Print the accuracy before a change of light, at once, and after some more lessons."""
    relit, scores = data.relit(NEW_LIGHTS[name]), []
    for seed in data.seeds:
        (lesson, test), (new_lesson, new_test) = data.split(seed), data.split(seed, relit)
        robot = data.robot(seed).teach(lesson[:FAMILIAR])
        before = robot.accuracy(test), robot.accuracy(new_test)
        robot.teach(new_lesson[FAMILIAR : FAMILIAR + ADAPTING])
        scores.append((*before, robot.accuracy(new_test), robot.accuracy(test)))
    before, changed, adapted, old = np.mean(scores, axis=0)
    print(
        f"  {name} light after {FAMILIAR} objects: {before:.3f} before, {changed:.3f} at once, "
        f"{adapted:.3f} after {ADAPTING} more, and then {old:.3f} in the old light"
    )


@click.command(help=__doc__)
@options
@click.option("--seeds", default=8, show_default=True)
@click.option("--sets", default=SETS, show_default=True)
@click.option("--paper", is_flag=True, help="Also run the 2017 method.")
@click.option("--lights", is_flag=True, help="Also change the light part-way through.")
@click.option("--slips", is_flag=True, help="Only run lessons with mistakes in them.")
def main(seeds, sets, paper, lights, slips, **where):
    methods = list(METHODS) if paper else ["default"]
    for name in sets.split(","):
        data = DataSet(Photos(**where), name, methods, seeds)
        print(f"{name}: {', '.join(feature.key for feature in data.features)}")
        for method in methods:
            lessons(data, method, wrong_labels=0.1 * slips)
        if slips:
            lessons(data, "default", wrong_labels=0.0, slip=True)
            continue
        calibration(data)
        for attribute in data.attributes:
            untaught_words(data, attribute)
        for light in NEW_LIGHTS if lights and name in RELIT_SETS else ():
            new_light(data, light)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
