"""Find and measure the objects in many photos, on every core."""

import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import cpu_count, get_context
from pathlib import Path

import cv2
from tqdm import tqdm

from colour_learner.errors import Refusal
from colour_learner.values import Scene
from colour_learner.vision.features.registry import Feature, load_feature
from colour_learner.vision.images.photos import read_photo
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.ids import new_id
from show_and_tell_app.process import limit_blas_threads

# Starting the workers takes as long as measuring about this many photos.
_FEW = 50
_PHOTOS_A_JOB = 4


def measure_photos(
    files: Sequence[Path], features: Sequence[Feature], models: Path, only_topic: bool
) -> Iterator[Scene]:
    """A scene for each file, in order. That of an unreadable file has a `problem`."""
    if len(files) <= _FEW:
        scenes: Iterator[Scene] = map(
            partial(_measure, Perception(features, models, new_id), only_topic), files
        )
    else:
        scenes = _in_workers(files, tuple(feature.name for feature in features), models, only_topic)
    yield from tqdm(
        scenes,
        total=len(files),
        unit="photo",
        delay=1,
        mininterval=0.1 if sys.stderr.isatty() else 5,  # A log keeps every redraw.
        leave=False,
    )


def _in_workers(
    files: Sequence[Path], features: tuple[str, ...], models: Path, only_topic: bool
) -> Iterator[Scene]:
    limit_blas_threads()
    pool = ProcessPoolExecutor(min(cpu_count(), len(files) // _FEW + 1), get_context("spawn"))
    try:
        # The workers inherit the block, so Ctrl-C is this process's alone to handle.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            job = partial(_measure_in_worker, features, models, only_topic)
            scenes = pool.map(job, files, chunksize=_PHOTOS_A_JOB)
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        yield from scenes
    finally:
        pool.shutdown(cancel_futures=True)


def _measure_in_worker(
    features: tuple[str, ...], models: Path, only_topic: bool, file: Path
) -> Scene:
    return _measure(_workers_perception(features, models), only_topic, file)


@cache
def _workers_perception(features: tuple[str, ...], models: Path) -> Perception:
    cv2.setNumThreads(1)
    return Perception([load_feature(name, models) for name in features], models, new_id)


def _measure(perception: Perception, only_topic: bool, file: Path) -> Scene:
    try:
        return perception.photo(read_photo(file), new_id(), only_topic)
    except Refusal as error:
        return Scene(showing=new_id(), still=True, problem=str(error))
