"""A depth camera over 20 objects, through the real nodes: frame rate, load and time to `find`.

Usage: ./run exec python benchmarks/crowd.py [WIDTH HEIGHT [SECONDS]]
"""

import multiprocessing
import os
import sys
import tempfile
import time
from array import array
from itertools import count, product
from pathlib import Path

import cv2
import numpy as np

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

import rclpy
from nodes import RATE, timed, usage
from sensor_msgs.msg import CameraInfo, Image
from show_and_tell import msg, srv

from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.conversions.images import image_to_msg
from show_and_tell_app.nodes.conversions.scenes import header_to_msg
from support.ros import Graph, Inbox

PAINTS = {
    "red": (30, 30, 200),
    "green": (40, 160, 40),
    "blue": (190, 70, 30),
    "yellow": (40, 210, 220),
}
PLACES = list(product(PAINTS, range(5)))


def pictures(width, height, random):
    """Blocks 3 cm high, from 0.7 m above: a row of five for each colour."""
    image, depth = np.full((height, width, 3), 150.0), np.full((height, width), 700.0)
    for number, (colour, column) in enumerate(PLACES):
        x, y, half = width * (column + 1) // 6, height * (number // 5 + 1) // 5, height // 20
        block = np.s_[y - half : y + half, x - half : x + half]
        image[block], depth[block] = PAINTS[colour], 670
    image += random.normal(0, 2, image.shape)
    depth += cv2.blur(random.normal(0, 4, depth.shape), (3, 3))
    return image.astype(np.uint8), depth.astype("<u2")


def camera(namespace, width, height):
    """In a process of its own, so that it does not hold up the client that is being timed."""
    rclpy.init(args=[])
    node, random = rclpy.create_node("camera", namespace=namespace), np.random.default_rng(0)
    kinds = {"camera_info": CameraInfo, "depth": Image, "image": Image}
    publishers = [node.create_publisher(kind, topic, qos.NEWEST) for topic, kind in kinds.items()]
    k = [0.8 * width, 0, width / 2, 0, 0.8 * width, height / 2, 0, 0, 1]
    takes = []
    for _ in range(3):
        image, millimetres = pictures(width, height, random)
        depth = Image(width=width, height=height, encoding="16UC1", step=2 * width)
        depth.data = array("B", millimetres.tobytes())
        info = CameraInfo(width=width, height=height, k=k)
        takes.append((info, depth, image_to_msg(image, depth.header)))
    began = time.monotonic()
    for number in count():
        header = header_to_msg(time.time_ns(), "lens")
        for publisher, message in zip(publishers, takes[number % 3], strict=True):
            message.header = header
            publisher.publish(message)
        time.sleep((began - time.monotonic()) % (1 / RATE))


def run(graph, seconds):
    robot, scenes, frames = graph.start_robot(), Inbox("views"), Inbox("views")
    watching = graph.node.create_subscription(msg.Scene, "views", scenes.put, qos.SCENES)
    scene = scenes.wait(lambda scene: len(scene.views) and _settled(scene) == len(PLACES))
    for thing in scene.objects:
        colour = list(PAINTS)[round((thing.box[1] + thing.box[3]) / 2 / scene.height * 5) - 1]
        holder = scenes.wait(lambda s, t=thing: t.view_id in [view.id for view in s.views])
        view = next(view for view in holder.views if view.id == thing.view_id)
        labels = [msg.Label(attribute="colour", word=colour, applies=True)]
        assert not graph.call(srv.Teach, "teach", id=view.id, view=view, labels=labels).error
    graph.node.destroy_subscription(watching)
    graph.node.create_subscription(msg.Scene, "views", lambda _: frames.put(0), 30, raw=True)
    frames.wait(start=10)

    times = {"the red one on the left": [], "blue": []}
    answers, random = {}, np.random.default_rng(0)
    began, seen = time.monotonic(), len(frames.items)
    before = {name: usage(node)[0] for name, node in robot.items()}
    while (elapsed := time.monotonic() - began) < seconds:
        for phrase, taken in times.items():
            answers[phrase] = timed(taken, lambda p=phrase: graph.call(srv.Find, "find", phrase=p))
            time.sleep(random.uniform(0.02, 0.1))
    print(f"{(len(frames.items) - seen) / elapsed:.1f} frames a second of {RATE}")
    for name, node in robot.items():
        print(f"{name}: {(usage(node)[0] - before[name]) / elapsed:.0%} of a core")
    for phrase, taken in times.items():
        print(
            f"find {phrase!r}, {answers[phrase].status} with {len(answers[phrase].matches)}: "
            f"median {np.median(taken):.1f} ms, 95% {np.quantile(taken, 0.95):.1f} ms"
        )


def _settled(scene):
    return sum(bool(thing.view_id and thing.has_position) for thing in scene.objects)


if __name__ == "__main__":
    given = [int(number) for number in sys.argv[1:]]
    width, height, seconds = given + [640, 480, 20][len(given) :]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SHOW_AND_TELL_MODELS"] = folder
        probe = Graph()
        source = multiprocessing.get_context("spawn").Process(
            target=camera, args=(probe.namespace, width, height)
        )
        source.start()
        try:
            run(probe, seconds)
        finally:
            source.kill()
            probe.close()
