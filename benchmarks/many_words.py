"""CPU time to start, learn and name with 200 words of every kind and 20,000 lessons.

Usage: python benchmarks/many_words.py [LESSONS]

Each stored view has a rendered picture, and features scattered about that picture's. The 50 nouns
share five solids, so nearly every new view needs the slow tie-break by print.
"""

import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from show_and_tell_app.process import limit_blas_threads

limit_blas_threads()

import cv2
import numpy as np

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
UNDOS = 20


def kinds_of_thing():
    table, random = Table(0), np.random.default_rng(0)
    for kind in range(EACH):
        paints = random.uniform(20, 240, (2, 3))
        pattern = ("halved", "striped", "spotted", "", "")[kind % 5]
        thing = replace(table.thing(), paint=paints[0], second_paint=paints[1], pattern=pattern)
        shown = table.picture([thing]).objects[0]
        yield View("", (cut_sample(shown.image, shown.region),))


def lessons(views, count, random):
    """Give each a colour and a noun, a tenth a trait, and a twentieth a second colour or a name."""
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
    median, most = np.quantile(times, [0.5, 0.95])
    print(f"{title}: median {median:.0f} ms, 95% {most:.0f} ms, longest {max(times):.0f} ms")


def open_robot(path):
    return ConceptLearner(Memory(path), models_folder(), dict.fromkeys(ATTRIBUTES, "default"))


def build_memory(path, count):
    """Teach the lessons, and return a measured view of each kind of thing."""
    robot = open_robot(path)
    views = [robot.measurer.measured(view) for view in kinds_of_thing()]
    robot.teach_all(lessons(views, count, np.random.default_rng(0)))
    robot.believe(views[0])
    robot.close()
    return views


def time_robot(path, views):
    """Run it in a new process, so that the start includes every import."""
    cv2.setNumThreads(1)
    robot = open_robot(path)
    robot.believe(views[0])
    print(f"start to first answer, with imports: {time.process_time():.1f} s")
    unmeasured = [View(new_id(), view.samples) for view in views]
    report("naming a new view", [milliseconds(robot.believe, view) for view in unmeasured])
    times = []
    for lesson in lessons(views, TURNS, np.random.default_rng(1)):
        robot.believe(lesson.view)
        times.append(milliseconds(robot.teach, lesson))
    report("a lesson about a view that was just named", times)

    def undo():
        robot.apply_edit(Edit(new_id(), Operation.UNDO))
        robot.believe(views[0])

    report("an undo and the next answer", [milliseconds(undo) for _ in range(UNDOS)])
    robot.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.db")
        views = build_memory(path, int(sys.argv[1]) if sys.argv[1:] else 20_000)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            process.submit(time_robot, path, views).result()
