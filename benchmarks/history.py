"""Undo, redo, export, import and restore with a large memory.

Usage: python benchmarks/history.py [LESSONS]
"""

import os
import resource
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from scale import build_memory, made_up_word

from show_and_tell_app.components.robot import Robot
from show_and_tell_app.components.settings import (
    DialogueSettings,
    LearnerSettings,
    PerceptionSettings,
)
from show_and_tell_app.table import Table
from support.app import cli


def cpu_seconds():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


@contextmanager
def timed(name):
    wall, cpu = time.perf_counter(), cpu_seconds()
    yield
    print(f"{name}: {time.perf_counter() - wall:.2f} s, {cpu_seconds() - cpu:.2f} s of CPU")


def robot_with(path):
    return Robot(PerceptionSettings(), LearnerSettings(memory=str(path)), DialogueSettings())


def main(lessons):
    with tempfile.TemporaryDirectory() as scratch:
        taught, pupil, export = (Path(scratch, name) for name in ("a.db", "b.db", "a.jsonl"))
        os.environ["SHOW_AND_TELL_MODELS"] = str(Path(scratch, "no models"))
        build_memory(taught, lessons, words=200)
        word, table = made_up_word("colour", 0), Table(1)
        with robot_with(taught) as robot:
            for _ in range(3):
                robot.show(table.next().image)
                robot.hear_typed(f"the colour is {word}")
            for sentence in ("undo", "undo", "redo", f"forget {word}", "undo"):
                with timed(f'"{sentence}"'):
                    assert not robot.hear_typed(sentence).error
        for *arguments, memory in (
            ("history", taught),
            ("export", export, taught),
            ("import", export, pupil),
            ("restore", export, pupil),
            ("undo", pupil),
            ("purge", pupil),
        ):
            with timed(arguments[0]):
                assert cli(*arguments, "--memory", memory).returncode == 0
        with timed("start with no picture measured"):
            robot = robot_with(pupil)
        with robot, timed("first answer"):
            robot.show(table.next().image)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
