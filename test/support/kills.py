"""Kill a lesson at random moments, and count what it had acknowledged but not kept."""

import json
import random
import threading
from contextlib import closing, suppress
from itertools import count

from colour_learner.memory.store import Memory
from show_and_tell_app.table import Table
from support.app import JsonTeaching, save_photo


def lessons_lost(folder, kills, seed):
    """How many lessons were acknowledged, and how many of those the memory lacks."""
    chance, table = random.Random(seed), Table(seed)
    photos = [save_photo(folder / f"{n}.png", table.next("red").image) for n in range(4)]
    acknowledged = lost = 0
    for _ in range(kills):
        path = folder / "killed.db"
        before = _lessons(path)
        stored = 0
        with JsonTeaching(path, "--attributes", "colour") as robot:
            killer = threading.Timer(chance.uniform(0, 0.1), robot.process.kill)
            with suppress(json.JSONDecodeError, BrokenPipeError):
                for turn in count():
                    robot.send(show=chance.choice(photos))
                    reply = robot.send(say="the colour is red")
                    assert "error" not in reply
                    stored += 1
                    if turn == 0:
                        killer.start()
        acknowledged += stored
        lost += max(0, before + stored - _lessons(path))
    return acknowledged, lost


def _lessons(path):
    with closing(Memory(path)) as memory:
        return sum(word.examples for word in memory.word_index().words())
