"""How well and how fast a camera is followed.

    python benchmarks/tracking.py DATA_DIR [PART...]

It uses the pretrained models if they are installed. Run `live` on an idle computer.
"""

import csv
import resource
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click
import cv2
import numpy as np

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from colour_learner.vision.detection import masks
from colour_learner.vision.features.registry import default_feature
from show_and_tell_app.cli.live_lesson import with_last_held
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.datasets.sources import video_frames
from show_and_tell_app.ids import new_id
from show_and_tell_app.locations import models_folder
from support.filming import RED, Film, Thing, draw, plain
from support.random_films import wrong_views
from support.scoring import annotated_scenes

RATE = 30
NO_MODELS = Path(__file__).with_name("no models")


def topics(file):
    """The box of each dialogue's topic as it began, and that of the topic at the end."""
    with closing(Perception([], models_folder(), new_id, recorded=True)) as perception:
        begun = {}
        for frame in with_last_held(video_frames(file), lambda: perception.settled):
            scene = perception.see(frame)
            if topic := scene.object(scene.topic):
                begun.setdefault(scene.showing, (round(frame.time, 1), topic.box))
    return list(begun.values()), topic and topic.box


def videos(data):
    folder = data / "videos"
    with (folder / "last_put_down.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            truth = [int(row[edge]) for edge in ("x0", "y0", "x1", "y1")]
            last = topics(folder / row["file"])[1]
            print(f"{row['file']}: box IoU {masks.overlap(last, truth) if last else 0:.2f}")
    print("bottles.mp4, dialogues:", *topics(folder / "bottles.mp4")[0])
    counts = [len(topics(file)[0]) for file in sorted((folder / "empty_hands").iterdir())]
    print(f"empty_hands: {sum(counts)} dialogues in {len(counts)} clips", flush=True)


def films(_data, seeds=range(100, 140)):
    results = [wrong_views(Film(Perception([], NO_MODELS, new_id)), seed) for seed in seeds]
    checked, wrong = sum(count for count, _ in results), [len(found) for _, found in results]
    print(f"{len(results)} random films: {sum(wrong)} of {checked} current views were wrong", wrong)


def play_live(title, before, after):
    """Show one frame for 6 s and then another, at the camera's pace, with sensor noise."""
    features = [default_feature(name, models_folder()) for name in ("colour", "shape")]
    noise = [
        np.random.default_rng(k).normal(0, 2, before.image.shape).astype(np.int8) for k in range(5)
    ]
    costs, topic_at, named_at, showing = [], None, None, None
    with closing(Perception(features, models_folder(), new_id)) as perception:
        started = time.monotonic()
        while (now := time.monotonic() - started) < 12:
            frame = before if now < 6 else after
            image = cv2.add(frame.image, noise[len(costs) % len(noise)], dtype=cv2.CV_8U)
            cpu = time.thread_time()
            scene = perception.see(replace(frame, image=image, time=now))
            costs.append(time.thread_time() - cpu)
            elapsed = time.monotonic() - started - 6
            if now < 6:
                showing = scene.showing
            elif scene.showing != showing:
                topic_at = topic_at or elapsed
                if not any(thing.changing for thing in scene.objects):
                    named_at = named_at or elapsed
            time.sleep(max(0, (int(now * RATE) + 1) / RATE - (time.monotonic() - started)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{title}: {len(costs) / 12:.1f} frames a second, {sum(costs) / 12:.0%} of a core "
        f"beside the workers, topic after {topic_at or np.nan:.2f} s, "
        f"all {len(scene.objects)} measured after {named_at or np.nan:.2f} s, peak {peak:.0f} MB"
    )


def live(data):
    scenes = {scene.name: scene for scene in annotated_scenes(data / "osd")}
    table = replace(scenes["test00"].frame(), image=plain())
    play_live(
        "a drawn ball on a plain table", table, replace(table, image=draw([Thing(RED, 300, 220)]))
    )
    for depth in (None, "depth"):
        before, after = (scenes[name].frame(depth) for name in ("test62", "test64"))
        play_live(
            f"a new crowded osd scene, {'with depth' if depth else 'colour alone'}", before, after
        )


PARTS = {part.__name__: part for part in (videos, films, live)}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(data, parts):
    for part in parts or PARTS:
        PARTS[part](data)


if __name__ == "__main__":
    main()
