"""CPU time to start, learn and name with 200 words of every kind and 20,000 lessons.

Usage: python benchmarks/many_words.py [LESSONS]

Each stored view has a rendered picture, and features scattered about that picture's.
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).parents[1]))

from colour_learner.attributes import ATTRIBUTES
from colour_learner.memory.store import Memory
from colour_learner.values import Edit, Extent, Label, Lesson, Operation, View
from colour_learner.vision.samples import cut_sample
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder
from show_and_tell_app.table import Table

EACH = 50
"""Words of each of the four attributes."""
TURNS = 100


def kinds_of_thing():
    table, random = Table(0), np.random.default_rng(0)
    for kind in range(EACH):
        paints = random.uniform(20, 240, (2, 3))
        pattern = ("halved", "striped", "spotted", "", "")[kind % 5]
        thing = replace(table.thing(), paint=paints[0], second_paint=paints[1], pattern=pattern)
        shown = table.picture([thing]).objects[0]
        yield View("", (cut_sample(shown.image, shown.region),))


def lessons(views, count, random):
    """A colour and a noun each. A tenth have a trait; a twentieth a second colour or a name."""
    for kind in random.integers(EACH, size=count).tolist():
        features = {
            key: vector + random.normal(0, 0.4 / len(vector) ** 0.5, len(vector)).astype(np.float32)
            for key, vector in views[kind].features.items()
        }
        labels = [Label("colour", f"colour {kind}"), Label("shape", f"noun {kind}")]
        if random.random() < 0.1:
            labels.append(Label("trait", f"trait {kind}"))
        if random.random() < 0.05:
            labels.append(Label("individual", f"name {kind}"))
        if kind % 5 == 0 and random.random() < 0.25:
            labels.append(Label("colour", f"colour {kind + 1}", extent=Extent.ALSO))
        yield Lesson(new_id(), replace(views[kind], id=new_id(), features=features), tuple(labels))


def milliseconds(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return 1000 * (time.process_time() - start)


def report(title, times):
    print(f"{title}: median {np.median(times):.0f} ms, 95% {np.quantile(times, 0.95):.0f} ms")


def main(path, count):
    def start():
        return ConceptLearner(Memory(path), models_folder(), dict.fromkeys(ATTRIBUTES, "default"))

    robot, random = start(), np.random.default_rng(0)
    views = [robot.measurer.measured(view) for view in kinds_of_thing()]
    robot.teach_all(lessons(views, count, random))
    robot.believe(views[0])
    robot.close()

    started = time.process_time()
    robot = start()
    robot.believe(views[0])
    print(f"start to first answer, less imports: {time.process_time() - started:.1f} s")
    unmeasured = [View(new_id(), view.samples) for view in views]
    report("naming a new view", [milliseconds(robot.believe, view) for view in unmeasured])
    times = []
    for lesson in lessons(views, TURNS, random):
        robot.believe(lesson.view)
        times.append(milliseconds(robot.teach, lesson))
    report("a lesson about a view that was just named", times)
    report("undo", [milliseconds(robot.edit, Edit(new_id(), Operation.UNDO)) for _ in range(3)])


if __name__ == "__main__":
    cv2.setNumThreads(1)
    with threadpool_limits(1), tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "memory.db"), int(sys.argv[1]) if sys.argv[1:] else 20_000)
