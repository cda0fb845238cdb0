"""The product as its users reach it, without ROS."""

import json
import subprocess
import sys
from pathlib import Path

import cv2

from colour_learner.memory.store import Memory
from colour_learner.values import Edit, Label, Lesson, View
from colour_learner.vision.samples import cut_sample
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "show_and_tell_app.cli"]


def cli(*arguments, text="", **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=text,
        capture_output=True,
        text=True,
        cwd=ROOT,
        **options,
    )


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


class JsonTeaching:
    """A running `teach --json`."""

    def __init__(self, memory, *arguments, **options):
        self.process = subprocess.Popen(
            [*COMMAND, "teach", "--json", "--memory", memory, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=ROOT,
            **options,
        )

    def send(self, **request):
        print(json.dumps(request, default=str), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


def save_photo(path, image):
    cv2.imwrite(str(path), image)
    return path


def open_learner(path=None):
    return ConceptLearner(Memory(path), models_folder(), {"colour": "default", "shape": "default"})


def view_of(shown):
    return View(new_id(), (cut_sample(shown.image, shown.region),))


def lesson_on(shown, tutor="", **words):
    """With no words given, the true ones."""
    labels = tuple(Label(name, word) for name, word in (words or shown.truth).items())
    return Lesson(new_id(), view_of(shown), labels, tutor)


def edit(learner, operation, word="", other="", tutor=""):
    """The words that it touched."""
    change = learner.apply_edit(Edit(new_id(), operation, word, other, tutor=tutor))
    return list(change.words) if change else []


def counts(learner):
    return {word.word: word.examples for word in learner.words()}
