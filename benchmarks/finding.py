"""How well and how fast objects are found and tracked.

python benchmarks/finding.py DATA_DIR [--models DIR] [--frames N]
"""

import argparse
import csv
import resource
import sys
import time
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from colour_learner.vision.detection import find_objects, masks
from colour_learner.vision.detection.in_hand import held_region
from colour_learner.vision.detection.segmenter import MODEL_FOLDER, Segmenter
from colour_learner.vision.features.registry import default_feature
from colour_learner.vision.geometry.camera import CameraModel
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.photos import read_photo
from show_and_tell_app.components.perception import Perception
from support.empty_scenes import KINDS, empty_scene
from support.filming import BLUE, GREEN, RED, Film, Thing, counting_ids, draw, with_arm

NO_MODELS = Path(__file__).with_name("no models")
THINGS = [Thing(RED, 160, 200), Thing(BLUE, 480, 160, 50, corners=4), Thing(GREEN, 330, 150, 45, 3)]


def rows(folder):
    with (folder / "labels.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def blocks(folder, find):
    boxes = defaultdict(list)
    for row in rows(folder):
        boxes[row["file"]].append([int(row[edge]) for edge in ("x0", "y0", "x1", "y1")])
    found = extra = 0
    for file, truths in boxes.items():
        spare = [region.box for region in find(read_photo(folder / file))]
        for truth in truths:
            best = max(spare, key=partial(masks.overlap, truth), default=None)
            if best and masks.overlap(truth, best) >= 0.5:
                spare.remove(best)
                found += 1
        extra += len(spare)
    total = sum(map(len, boxes.values()))
    print(f"blocks: {found} of {total} boxes ({found / total:.1%}), ", end="")
    print(f"{extra / len(boxes):.2f} extra a photo")


def eth80(folder, find):
    overlaps = []
    for row in rows(folder):
        truth = read_photo(folder / row["mask"])[..., 0] > 127
        mask = np.zeros_like(truth)
        for region in find(read_photo(folder / row["file"]), limit=1):
            mask[masks.window(region.box)] = region.mask
        overlaps.append(masks.area(mask & truth) / masks.area(mask | truth))
    print(f"eth80: mean mask IoU {np.mean(overlaps):.3f} over {len(overlaps)} photos")


def gazebo_table(folder, find):
    alone = 0
    for row in (all_rows := rows(folder)):
        boxes = [region.box for region in find(read_photo(folder / row["file"]))]
        x0, y0, x1, y1 = boxes[0] if len(boxes) == 1 else (0, 0, 0, 0)
        alone += x0 < int(row["u"]) < x1 and y0 < int(row["v"]) < y1
    print(f"gazebo_table: the object and nothing else in {alone} of {len(all_rows)} renders")


def empty_scenes(find, models, seeds=range(1000, 1030)):
    scenes = [(kind, seed) for kind in KINDS for seed in seeds]
    wrong = [kind for kind, seed in scenes if find(empty_scene(kind, seed))]
    print(f"empty photos with an object: {len(wrong)} of {len(scenes)}", *wrong)
    frames = []
    for kind, seed in scenes[::6]:
        film = Film(Perception([], models, counting_ids()), rate=30)
        image, random = empty_scene(kind, seed), np.random.default_rng(seed)
        for frame in range(20):
            # Exposure that hunts, and the rolling bands of a mains-lit room.
            bands = 1 + 0.06 * np.sin(np.arange(480) / 25 + 1.3 * frame)[:, None, None]
            gains = (bands * random.uniform(0.8, 1.1)).astype(np.float32)
            film.play((image * gains).clip(0, 255).astype(np.uint8))
        frames += [bool(scene.objects) for scene in film.scenes]
    print(f"empty flickering frames with an object: {sum(frames)} of {len(frames)}")


def photo_speed(data, find):
    for name in ("gazebo_table", "lego_colours", "blocks"):
        files = sorted({data / name / row["file"] for row in rows(data / name)})[:70]
        start = time.process_time()
        for file in files:
            find(read_photo(file), limit=1)
        cost = 1000 * (time.process_time() - start) / len(files)
        print(f"read a photo of {name} and outline its topic: {cost:.1f} ms")
    large = cv2.resize(read_photo(files[0]), (4000, 3000))
    start = time.process_time()
    find(large)
    print(f"find in 12 megapixels: {1000 * (time.process_time() - start):.0f} ms")


def films():
    """Three objects at 640 by 480, as functions from a frame's number to its picture."""
    wood = empty_scene("wood", 1, (900, 480))
    table, world = draw(THINGS, wood[:, :640]), draw(THINGS, wood)
    two = draw(THINGS[1:], wood[:, :640])

    def swing(frame, reach):
        return round(reach * (1 - np.cos(frame / 12)) / 2)

    return {
        "still": lambda frame: table,
        "one sliding": lambda frame: draw([replace(THINGS[0], y=200 + swing(frame, 180))], two),
        "an arm waving": lambda frame: with_arm(table, 200 + swing(frame, 250), 330),
        "panning": lambda frame: world[:, swing(frame, 100) :][:, :640],
        "shown anew each second": lambda frame: table if frame % 30 < 20 else two,
    }


def frame_speed(models):
    features = [default_feature(attribute, models) for attribute in ("colour", "shape")]
    down = np.linspace(-0.4, 0.4, 480, dtype=np.float32)[:, None]
    sloping = 0.8 / (1 + down) - 0.03 * masks.union([t.mask() for t in THINGS], (480, 640))
    cases = [(name, picture, None) for name, picture in films().items()]
    cases.append(("an arm waving, with depth", films()["an arm waving"], sloping))
    for name, picture, depth in cases:
        perception, costs = Perception(features, models, counting_ids()), []
        for frame in range(150):
            image = cv2.add(picture(frame), cv2.randn(np.empty((480, 640, 3), np.uint8), 4, 2))
            start = time.thread_time()
            perception.see(
                Frame(image, frame / 30, depth=depth, camera=CameraModel(600, 600, 320, 240))
            )
            costs.append(1000 * (time.thread_time() - start))
        perception.close()
        print(f"{name}: {np.mean(costs):.1f} ms a frame, at most {max(costs[1:]):.0f}")


def memory(frames):
    features = [default_feature(attribute, NO_MODELS) for attribute in ("colour", "shape")]
    perception = Perception(features, NO_MODELS, counting_ids())
    table = empty_scene("wood", 1)
    pictures = [draw(THINGS[:count], table) for count in range(4)]
    peaks = []
    for frame in range(frames):
        perception.see(Frame(pictures[frame // 45 % 4].copy(), frame / 30))
        if frame + 1 in (frames // 10, frames):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            peaks.append(f"{peak:.0f} MB after {frame + 1} frames")
    print("peak memory:", ", ".join(peaks))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", type=Path, help="measure with the models in this folder")
    parser.add_argument("--frames", type=int, default=10_000, help="length of the memory run")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    models, find = arguments.models or NO_MODELS, find_objects
    if arguments.models:
        find = partial(find, second_opinion=partial(held_region, Segmenter(models / MODEL_FOLDER)))
    else:
        memory(arguments.frames)
    frame_speed(models)
    photo_speed(arguments.data, find)
    blocks(arguments.data / "blocks", find)
    eth80(arguments.data / "eth80", find)
    gazebo_table(arguments.data / "gazebo_table", find)
    empty_scenes(find, models)


if __name__ == "__main__":
    main()
