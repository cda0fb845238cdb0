"""Oriented boxes against Gazebo's own poses, with a stereo depth camera's noise added.

Usage: python benchmarks/geometry.py FOLDER [SEED [POSES]]
The frames are rendered into the folder once, which needs `./run setup --gazebo`.
"""

import json
import math
import os
import pickle
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
import yaml

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from colour_learner.vision.geometry.camera import CameraModel
from colour_learner.vision.images.frame import Frame
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.gazebo.props import TABLE_HEIGHT, deal_props, model_sdf
from show_and_tell_app.gazebo.world import World
from show_and_tell_app.ids import new_id
from support.gazebo import BRIDGE, FEED, Gazebo, camera_in_world

SHAPES = ("bar", "cube", "bar", "ball", "cylinder", "bar", "cone", "cube", "ball", "cylinder")
BASELINE = 0.05
"""Metres between a RealSense D435's two imagers."""


@dataclass
class Solid:
    shape: str
    size: tuple[float, float, float]
    centre: tuple[float, float, float]
    yaw: float
    paint: tuple[float, float, float]

    def sdf(self, name):
        length, width, height = self.size
        upright = f"<radius>{length / 2}</radius><length>{height}</length>"
        geometry = {
            "ball": f"<sphere><radius>{length / 2}</radius></sphere>",
            "cylinder": f"<cylinder>{upright}</cylinder>",
            "cone": f"<cone>{upright}</cone>",
        }.get(self.shape, f"<box><size>{length} {width} {height}</size></box>")
        return model_sdf(name, geometry, self.centre, self.yaw, self.paint)


def solids(seed, count):
    uniform = Random(seed).uniform
    for number, exhibit in zip(range(count), deal_props(seed), strict=False):
        shape, side = SHAPES[number % len(SHAPES)], uniform(0.04, 0.085)
        size = (side, side, side if shape in ("cube", "ball") else uniform(0.05, 0.11))
        if shape == "bar":
            size = (uniform(0.09, 0.15), uniform(0.025, 0.045), uniform(0.02, 0.045))
        centre = (uniform(-0.05, 0.1), uniform(-0.11, 0.11), TABLE_HEIGHT + size[2] / 2)
        yield Solid(shape, size, centre, uniform(0, math.tau), exhibit.thing.paint)


def render(wanted):
    """Save colour, exact depth and intrinsics for each solid, by its path."""
    with tempfile.TemporaryDirectory() as folder:
        gazebo, world = Gazebo(Path(folder)), World()
        os.environ["PATH"] = f"{folder}:{os.environ['PATH']}"
        try:
            for path, solid in wanted.items():
                world.clear()
                world.place(solid)
                np.savez_compressed(path, **newest_frame(gazebo))
        finally:
            gazebo.close()


def newest_frame(gazebo):
    topics = [entry for entry in yaml.safe_load(BRIDGE.read_text()) if "sensor" in str(entry)]
    command = [*gazebo.inside, "python", "-P", FEED, json.dumps(topics)]
    seen = {entry["ros_topic_name"]: [] for entry in topics}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as feed:
        while min(map(len, seen.values())) < 3:  # Up to two stale frames follow a change.
            topic, fields = pickle.load(feed.stdout)
            seen[topic].append(fields)
        feed.kill()
    image, depth, info = (seen[topic][-1] for topic in ("image", "depth", "camera_info"))
    shape = image["height"], image["width"]
    return {
        "image": np.frombuffer(image["data"], np.uint8).reshape(*shape, 3)[..., ::-1],
        "depth": np.frombuffer(depth["data"], np.float32).reshape(shape),
        "k": info["k"],
    }


def noisy(depth, focal_length, random):
    """Smeared and ragged edges, ripples, an occlusion shadow, holes and whole millimetres."""

    def ripples(pixels):
        field = cv2.GaussianBlur(random.standard_normal(depth.shape, np.float32), (0, 0), pixels)
        return field / field.std()

    depth = np.nan_to_num(depth, posinf=5.0)
    rows, columns = np.indices(depth.shape, np.float32)
    down, across = random.uniform(-1, 1, 2).tolist()  # Depth and colour never align exactly.
    ragged = (columns + across + 0.8 * ripples(2), rows + down + 0.8 * ripples(2))
    depth = cv2.remap(depth, *ragged, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    in_other_imager = columns - focal_length * BASELINE / depth
    shadow = in_other_imager > np.minimum.accumulate(in_other_imager[:, ::-1], axis=1)[:, ::-1]
    depth = 1 / cv2.GaussianBlur(1 / depth, (0, 0), 1.0)
    depth += (0.001 + 0.004 * depth**2) * (0.9 * ripples(4) + 0.44 * ripples(0.7))
    depth[shadow | (ripples(1.5) > 2.3) | (depth > 4)] = np.nan
    return depth.round(3)


def frame_of(path, random):
    saved = np.load(path)
    camera = CameraModel(*saved["k"][[0, 4, 2, 5]].tolist())
    return Frame(saved["image"], 0.0, depth=noisy(saved["depth"], camera.fx, random), camera=camera)


def errors(thing, solid):
    """Of the centre and the worst side in millimetres, and of the yaw in degrees."""
    box = thing and camera_in_world().object(thing).oriented_box
    if not box:
        return math.inf, math.inf, math.inf
    yaw = abs((math.degrees(box.yaw - solid.yaw) + 90) % 180 - 90)
    size = np.abs(np.subtract(box.size, solid.size)).max()
    return 1000 * math.dist(box.centre, solid.centre), 1000 * size, yaw * (solid.shape == "bar")


def report(results):
    print("shape     poses  within  centre mm: median, worst  size mm: median, worst  worst yaw")
    for shape in (*dict.fromkeys(SHAPES), "all"):
        rows = np.array([row for name, row in results if shape in (name, "all")])
        (centre, size, _), worst = np.median(rows, axis=0), rows.max(axis=0)
        print(
            f"{shape:9} {len(rows):5} {(rows <= 10).all(axis=1).mean():7.0%}"
            f"{centre:19.1f}{worst[0]:7.1f}{size:17.1f}{worst[1]:7.1f}{worst[2]:11.1f}"
        )


def rendered(folder, seed=0, count=50):
    folder.mkdir(parents=True, exist_ok=True)
    poses = {folder / f"{seed}_{n}.npz": solid for n, solid in enumerate(solids(seed, count))}
    if missing := {path: solid for path, solid in poses.items() if not path.exists()}:
        render(missing)
    return poses


def main(folder, seed="0", count="50"):
    random, results = np.random.default_rng(int(seed)), []
    with tempfile.TemporaryDirectory() as no_models:
        perception = Perception([], Path(no_models), new_id)
        for path, solid in rendered(Path(folder), int(seed), int(count)).items():
            things = perception.photo(frame_of(path, random), path.stem).objects
            results.append((solid.shape, errors(things[0] if things else None, solid)))
        perception.close()
    report(results)


if __name__ == "__main__":
    main(*sys.argv[1:])
