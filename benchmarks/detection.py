"""How well objects are found in photos, and what `find` then makes of them.

    python benchmarks/detection.py DATA_DIR [PART...]

It uses the pretrained models if they are installed; point SHOW_AND_TELL_MODELS at an empty folder
for the figures without.
"""

import csv
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from fit_objectness import REACH, is_set_aside

from colour_learner.errors import Refusal
from colour_learner.memory.store import Memory
from colour_learner.values import FindStatus, Label, Lesson
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.selection import DetectorSet
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.images.photos import read_photo
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.datasets.sources import video_frames
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder
from support.empty_scenes import KINDS, empty_scene
from support.scoring import annotated_scenes, score, summary

OSD_NOUNS = ("tin", "pot", "bowl", "mug", "tube")
"""Those that an unnamed object in `osd` is known not to be."""


def detector():
    return DetectorSet("auto", models_folder(), REACH, None)


def scores(scenes, depth):
    found, results = detector(), []
    for scene in scenes:
        frame = scene.frame(depth)
        detections = found.detect(frame).detections
        results.append(score(scene, [masks.painted(d, frame.image.shape) for d in detections]))
    return results


def report(title, results):
    overlap_f, recall, extra = summary(results)
    measure = f"F {overlap_f:.3f}, " if overlap_f else ""
    print(f"{title}: {measure}recall {recall:.1%}, {extra:.2f} extra a frame", flush=True)


def osd(data):
    scenes = [scene for scene in annotated_scenes(data / "osd") if scene.name.startswith("test")]
    for depth in (None, "depth"):
        results, kind = scores(scenes, depth), "with depth" if depth else "colour alone"
        report(f"osd test scenes, {kind}", results)
        report(
            "  those set aside",
            [r for s, r in zip(scenes, results, strict=True) if is_set_aside(s)],
        )


def lab_tables(data):
    for depth in (None, "depth"):
        results = scores(annotated_scenes(data / "lab_tables"), depth)
        report(f"lab_tables, {'with depth' if depth else 'colour alone'}", results)


def blocks(data):
    report("blocks", scores(annotated_scenes(data / "blocks"), None))


def rows(folder):
    with (folder / "labels.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def tidy_sets(data):
    """How often the fast detector is in doubt, and how well it does alone."""
    fast = DetectorSet("contrast", models_folder(), REACH, None)
    for name in ("set_cards", "gazebo_table", "eth80", "lego_colours", "icub_table"):
        doubts, alone, overlaps = [], [], []
        for row in rows(data / name):
            image = read_photo(data / name / row["file"])
            found = fast.detect(Frame(image, 0))
            doubts.append(found.in_doubt)
            alone.append(len(found.detections) == 1)
            if "mask" in row:
                truth = read_photo(data / name / row["mask"])[..., 0] > 127
                chief = [masks.painted(d, image.shape) for d in found.detections[:1]]
                overlaps.append(masks.mask_overlap(masks.union(chief, truth.shape), truth))
        fit = f", mean mask IoU {np.mean(overlaps):.3f}" if overlaps else ""
        print(
            f"{name}: in doubt {np.mean(doubts):.1%}, exactly one object {np.mean(alone):.1%}{fit}",
            flush=True,
        )


def pointing(data):
    """Box and then click each object of `blocks`, in a fresh photo each time."""
    right = Counter()
    for scene in (scenes := annotated_scenes(data / "blocks")):
        perception, frame = Perception([], models_folder(), new_id), scene.frame()
        for box in scene.boxes:
            x, y = (box[0] + box[2]) // 2, (box[1] + box[3]) // 2
            for way, target in (("box", box), ("click", (x, y, x + 1, y + 1))):
                perception.photo(frame, new_id())
                with suppress(Refusal):
                    pointed = perception.attend(target)
                    right[way] += masks.overlap(pointed.object(pointed.topic).box, box) >= 0.5
    print(
        f"of {sum(len(scene.boxes) for scene in scenes)} objects in blocks, taken by", dict(right)
    )


def people(data):
    """Every fifth frame of `empty_hands` as a photo, in which there should be no object."""
    found, clips = detector(), sorted((data / "videos/empty_hands").iterdir())
    results = [
        found.detect(replace(f, time=0)) for c in clips for f in islice(video_frames(c), 0, None, 5)
    ]
    faces = np.mean([result.faces is not None for result in results])
    objects = np.mean([bool(result.detections) for result in results])
    print(
        f"{len(results)} frames of people: a head found in {faces:.1%}, an object in {objects:.1%}"
    )


def empty(_data):
    found, scenes = detector(), [(kind, seed) for kind in KINDS for seed in range(1000, 1010)]
    wrong = [
        kind for kind, seed in scenes if found.detect(Frame(empty_scene(kind, seed), 0)).detections
    ]
    print(f"drawn empty tables with an object: {len(wrong)} of {len(scenes)}", *wrong)


def osd_find(data, seeds=5):
    """Teach five boxes a noun in the learning scenes, and ask for each noun in the test scenes."""
    scenes = annotated_scenes(data / "osd")

    def robot():
        return ConceptLearner(Memory(None), models_folder(), {"shape": "default"})

    perception = Perception(list(robot().features.values()), models_folder(), new_id)
    examples, seen = {noun: [] for noun in OSD_NOUNS}, []
    for scene in scenes:
        if scene.name.startswith("test"):
            seen.append((scene, perception.photo(scene.frame("depth"), new_id())))
        elif set(scene.nouns) & set(OSD_NOUNS):
            perception.photo(scene.frame("depth"), new_id())
            for box, noun in zip(scene.boxes, scene.nouns, strict=True):
                pointed = perception.attend(box)
                examples.get(noun, []).append(pointed.object(pointed.topic).view)
    for seed in range(seeds):
        learner, random, counts = robot(), Random(seed), Counter()
        learner.teach_all(
            Lesson(new_id(), view, (Label("shape", noun),))
            for noun, views in examples.items()
            for view in random.sample(views, min(5, len(views)))
        )
        for scene, sight in seen:
            learner.interpret(sight)
            for noun in (noun for noun in OSD_NOUNS if scene.nouns.count(noun) < 2):
                finding = learner.find(f"the {noun}")
                counts["present"] += noun in scene.nouns
                if finding.status is FindStatus.FOUND:
                    truths = [b for b, n in zip(scene.boxes, scene.nouns, strict=True) if n == noun]
                    right = any(
                        masks.overlap(finding.matches[0].object.box, b) > 0.5 for b in truths
                    )
                    counts["right" if right else "wrong"] += 1
        print(
            f"osd, seed {seed}: of {counts['present']} present, {counts['right']} found; "
            f"{counts['wrong']} wrong"
        )


PARTS = {
    part.__name__: part
    for part in (osd, lab_tables, blocks, tidy_sets, pointing, people, empty, osd_find)
}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(data, parts):
    cv2.setNumThreads(1)
    for part in parts or PARTS:
        PARTS[part](data)


if __name__ == "__main__":
    main()
