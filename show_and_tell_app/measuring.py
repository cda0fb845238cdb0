"""Find and measure the objects in many photos, on every core."""

import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import local

import cv2
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from colour_learner.errors import Refusal
from colour_learner.values import Scene
from colour_learner.vision.features import Feature
from colour_learner.vision.photos import read_photo
from show_and_tell_app.ids import new_id
from show_and_tell_app.parts.perception import Perception


def measure_photos(
    files: Sequence[Path], features: Sequence[Feature], models: Path, only_topic: bool
) -> Iterator[Scene]:
    """A scene for each file, in order. That of an unreadable file has a `problem`."""
    worker = local()

    def measure(file: Path) -> Scene:
        if not hasattr(worker, "perception"):
            worker.perception = Perception(features, models, new_id)
        try:
            return worker.perception.photo(read_photo(file), new_id(), only_topic)
        except Refusal as error:
            return Scene(showing=new_id(), still=True, problem=str(error))

    cv2.setNumThreads(1)
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        with threadpool_limits(1):
            yield from tqdm(
                pool.map(measure, files),
                total=len(files),
                unit="photo",
                delay=1,
                mininterval=0.1 if sys.stderr.isatty() else 5,  # A log keeps every redraw.
                leave=False,
            )
    finally:
        pool.shutdown(cancel_futures=True)
