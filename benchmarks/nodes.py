"""Frames and talk through the real nodes: frame rate, load, memory and the time to a reply.

Usage: ./run exec python benchmarks/nodes.py [MINUTES]
"""

import os
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import numpy as np

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"

from show_and_tell import msg, srv
from std_msgs.msg import Header, String

from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.conversions.images import image_to_msg
from show_and_tell_app.table import Table
from support.ros import Graph, Inbox

RATE = 30
SECONDS_AN_OBJECT = 3
PLACES = ((130, 300), (320, 300), (510, 300))


class Film:
    """Three objects under sensor noise. The middle one is swapped every few seconds."""

    def __init__(self, graph):
        table = Table(0)
        setting = table.setting()
        sides = [table.thing(place=place) for place in PLACES[::2]]
        self.things = [table.thing(place=PLACES[1]) for _ in range(20)]
        self._takes = [
            [image_to_msg(table.picture([*sides, t], setting).image, Header()) for _ in range(5)]
            for t in self.things
        ]
        self.take = self.sent = 0
        self._publisher = graph.node.create_publisher(type(self._takes[0][0]), "image", qos.NEWEST)
        graph.node.create_timer(1 / RATE, self._send)

    def _send(self):
        self.sent += 1
        self._publisher.publish(self._takes[self.take][self.sent % 5])


def usage(node):
    """Seconds of CPU so far, and megabytes now."""
    fields = Path(f"/proc/{node.process.pid}/stat").read_text().rsplit(")")[1].split()
    ticks, pages = int(fields[11]) + int(fields[12]), int(fields[21])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def timed(times, action):
    started = time.perf_counter()
    result = action()
    times.append(1e3 * (time.perf_counter() - started))
    return result


def run(graph, minutes, memory):
    robot, film = graph.start_robot(memory=memory), Film(graph)
    sentences, frames = graph.listen(String, "say"), Inbox("views")
    graph.node.create_subscription(
        msg.Scene, "views", lambda _: frames.put(0), qos.SCENES, raw=True
    )
    graph.turns.wait()
    began, sent, seen = time.monotonic(), film.sent, len(frames.items)
    history = [{name: usage(node) for name, node in robot.items()}]
    replies, finds = [], []

    def talk(text):
        start = len(sentences.items)
        graph.publish("heard", String(data=text))
        sentences.wait(start=start)

    for number in count(1):
        film.take = number % len(film.things)
        thing = film.things[film.take]
        time.sleep(SECONDS_AN_OBJECT / 2)
        for text in (f"the colour is {thing.colour}", f"it's a {thing.shape}", "what is this?"):
            time.sleep(SECONDS_AN_OBJECT / 6)
            timed(replies, lambda text=text: talk(text))
        timed(finds, lambda thing=thing: graph.call(srv.Find, "find", phrase=thing.colour))
        history.append({name: usage(node) for name, node in robot.items()})
        if (elapsed := time.monotonic() - began) > 60 * minutes:
            break

    print(f"{len(frames.items) - seen} of {film.sent - sent} frames in {elapsed:.0f} s")
    for name in robot:
        load = (history[-1][name][0] - history[0][name][0]) / elapsed
        sizes = ", ".join(f"{history[len(history) * n // 4 - 1][name][1]:.0f}" for n in range(1, 5))
        print(f"{name}: {load:.0%} of a core; MB after each quarter: {sizes}")
    for name, times in (("heard to say", replies), ("find", finds)):
        print(f"{name}: median {np.median(times):.1f} ms, 95% {np.quantile(times, 0.95):.1f} ms")
    errors = [turn.error for turn in graph.turns.items if turn.error]
    errors += [line for node in robot.values() for line in node.log.items if "[INFO]" not in line]
    print(f"{len(graph.turns.items)} turns, {len(errors)} errors", *errors[:5])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SHOW_AND_TELL_MODELS"] = folder
        probe = Graph()
        try:
            run(probe, float(sys.argv[1]) if sys.argv[1:] else 1, Path(folder, "robot.db"))
        finally:
            probe.close()
