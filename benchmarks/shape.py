"""How far each change moves the shape features, and what they and the table cost in CPU time.

Usage: python benchmarks/shape.py    (it needs no data; "embedding" is measured if it is installed)
"""

import sys
import time
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).parents[1]))

from colour_learner.vision.detection import masks
from colour_learner.vision.features.registry import default_feature, load_feature
from colour_learner.vision.samples import cut_sample
from show_and_tell_app.locations import models_folder
from show_and_tell_app.table import SHAPES, Setting, Table

CHANGES = {
    "place": [{"shift": 73}],
    "size": [{"scale": 0.5}, {"scale": 2}],
    "turn": [{"degrees": 25}, {"degrees": 90}, {"degrees": 225}],
    "colour": [{"colour": "yellow"}, {"colour": "blue"}],
}


def look(shape, colour="red", degrees=0, scale=1, shift=0):
    table = Table(0)
    thing = replace(table.thing(colour, shape, (320, 290)), size=1, turn=30)
    shown = table.picture([thing], Setting()).objects[0]
    matrix = cv2.getRotationMatrix2D((320, 240), degrees, scale)
    matrix[:, 2] += shift
    image = cv2.warpAffine(shown.image, matrix, (640, 480))
    mask = cv2.warpAffine(shown.mask * np.uint8(255), matrix, (640, 480)) > 127
    return cut_sample(image, masks.region(mask))


def cpu_ms(function, arguments):
    start = time.process_time()
    for argument in arguments:
        function(argument)
    return 1000 * (time.process_time() - start) / len(arguments)


def report(feature):
    views = [[look(shape)] for shape in SHAPES]
    plain = {shape: feature.extract(view) for shape, view in zip(SHAPES, views, strict=True)}
    cost = cpu_ms(feature.extract, views * 2)
    print(f"{feature.key}: {len(plain['cube'])} numbers, {cost:.1f} ms a sample")
    for name, changes in CHANGES.items():
        moves = [feature.extract([look(s, **c)]) - plain[s] for s in SHAPES for c in changes]
        print(f"  another {name}: {np.linalg.norm(moves, axis=1).mean():.2f}")
    gaps = [np.linalg.norm(a - b) for a, b in combinations(plain.values(), 2)]
    print(f"  another shape: {np.mean(gaps):.2f}")


def main():
    table, models = Table(0), models_folder()
    table.next()
    print(f"table: {cpu_ms(lambda shape: table.next(shape=shape), SHAPES * 20):.1f} ms a picture")
    features = load_feature("phow", models), load_feature("shape", models)
    for feature in {f.key: f for f in (*features, default_feature("shape", models))}.values():
        report(feature)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        main()
