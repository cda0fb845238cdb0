"""Start-up, turns and batches through the command line, with small and large memories.

Usage: python benchmarks/scale.py DATA_DIR
"""

import os
import resource
import sys
import tempfile
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import numpy as np

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from colour_learner.memory.records import Record
from colour_learner.memory.store import Memory
from colour_learner.values import Label, Lesson, View
from show_and_tell_app.ids import new_id
from show_and_tell_app.table import Table
from support.app import JsonTeaching, cli, open_learner, save_photo, view_of

SCENES = ("gazebo_table", "blocks", "lego_colours")


def made_up_word(attribute, number):
    chance = np.random.default_rng([number, len(attribute)])
    return "".join(
        chance.choice(list("bdgkmnptvz")) + chance.choice(list("aiou")) for _ in range(4)
    )


def build_memory(path, lessons, words):
    """Store lessons with a colour and a noun each, and features scattered about a real view's."""
    table, measurer, chance = Table(0), open_learner().measurer, np.random.default_rng(0)
    views = [measurer.measured(view_of(table.next())) for _ in range(words // 2)]
    labels = [
        tuple(Label(name, made_up_word(name, n)) for name in ("colour", "shape"))
        for n in range(len(views))
    ]

    def record(number):
        view = views[number % len(views)]
        features = {
            key: vector + chance.normal(0, 0.5 / len(vector) ** 0.5, len(vector))
            for key, vector in view.features.items()
        }
        lesson = Lesson(
            new_id(), View(new_id(), view.samples, features), labels[number % len(views)]
        )
        return Record.of(lesson, time.time())

    with closing(Memory(path)) as memory:
        memory.merge(map(record, range(lessons)))
    os.sync()


def seconds(*arguments, runs=5):
    """Run a command, and return its median time and how many cores it kept busy."""
    times = []
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    for _ in range(runs):
        started = time.perf_counter()
        result = cli(*arguments)
        times.append(time.perf_counter() - started)
        assert result.returncode == 0, result.stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    busy = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return np.median(times), busy / sum(times)


def time_lesson(path, photos, words):
    started = time.perf_counter()
    with JsonTeaching(path) as robot:
        robot.send(show=photos[0])
        first = time.perf_counter() - started
        shows, turns = [], []
        for number, photo in enumerate(photos * 5):
            names = (made_up_word(name, number % (words // 2)) for name in ("colour", "shape"))
            sentence = "the colour is {}. the shape is {}.".format(*names)
            for times, request in ((shows, {"show": photo}), (turns, {"say": sentence})):
                started = time.perf_counter()
                reply = robot.send(**request)
                times.append(time.perf_counter() - started)
                assert "error" not in reply, reply
        status = Path(f"/proc/{robot.process.pid}/status").read_text()
        started = time.perf_counter()
        robot.send(say="undo")
        undo = time.perf_counter() - started
    peak = int(status.split("VmHWM:")[1].split()[0]) / 1000
    print(f"  start to first answer {first:.2f} s, peak {peak:.0f} MB; undo {undo:.2f} s")
    for name, times in (("show", shows), ("turn with its write", turns)):
        median, most = 1e3 * np.quantile(times, [0.5, 0.95])
        print(f"  {name}: median {median:.1f} ms, 95% {most:.1f} ms")


def time_batches(folder, data):
    header, *rows = (data / "set_cards" / "labels.csv").read_text().splitlines()
    rows = [f"{(data / 'set_cards').resolve()}/{row}" for row in rows[:1000]]
    (folder / "labels.csv").write_text("\n".join([header, *rows]))

    def photos(name):
        return islice(cycle(sorted((data / name).resolve().rglob("*.jpg"))), 1000)

    cards, colours = folder / "cards.db", folder / "colours.db"
    seconds("learn", data / "lego_colours" / "labels.csv", "--memory", colours, runs=1)
    for name, arguments, memory in (
        ("learn, 1,000 cards", ["learn", folder / "labels.csv"], cards),
        ("describe, 1,000 cards", ["describe", *(row.split(",")[0] for row in rows)], cards),
        *((f"describe, 1,000 of {name}", ["describe", *photos(name)], cards) for name in SCENES),
        ("the last again, with colour words only", ["describe", *photos("lego_colours")], colours),
    ):
        taken, cores = seconds(*arguments, "--memory", memory, runs=1)
        print(f"{name}: {1000 / taken:.0f} photos a second, {cores:.1f} cores")


def main(data):
    with tempfile.TemporaryDirectory() as scratch:
        folder, table = Path(scratch), Table(1)
        os.environ["SHOW_AND_TELL_MODELS"] = str(folder / "no models")
        photos = [save_photo(folder / f"{n}.jpg", table.next().image) for n in range(40)]
        print(f"--help: {seconds('--help')[0]:.2f} s")
        for lessons, words in ((2_000, 20), (20_000, 200)):
            path = folder / f"{lessons}.db"
            build_memory(path, lessons, words)
            print(f"{lessons} lessons, {words} words, {path.stat().st_size / 1e6:.0f} MB:")
            print(f"  words {seconds('words', '--memory', path)[0]:.2f} s")
            time_lesson(path, photos, words)
        time_batches(folder, data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
