"""Find and measure the objects in many photos, on every core."""

import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from multiprocessing import cpu_count, get_context
from pathlib import Path

import cv2
from tqdm import tqdm

from colour_learner.errors import Refusal
from colour_learner.values import Scene, View
from colour_learner.vision.features.registry import Feature, load_feature
from colour_learner.vision.pointing.pointed_things import PointedThings
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.components.settings import PerceptionSettings
from show_and_tell_app.datasets.photo_files import PhotoFile
from show_and_tell_app.ids import new_id
from show_and_tell_app.process import limit_blas_threads

_FEW = 50
"""Starting a worker takes as long as measuring about this many photos."""
_PHOTOS_A_JOB = 4
"""Photos go to the workers in batches, to spread the cost of each exchange."""
_DEFAULTS = PerceptionSettings()

_workers_perception: Perception


@dataclass(frozen=True)
class _Setup:
    """What a worker process needs in order to make its own `Perception`."""

    feature_names: tuple[str, ...]
    models: Path
    settings: PerceptionSettings
    pointed: Sequence[View]

    def perception(self, features: Sequence[Feature]) -> Perception:
        perception = Perception(features, self.models, new_id, self.settings)
        perception.pointed_things = PointedThings(self.pointed)
        return perception


def measure_photos(
    files: Sequence[Path | PhotoFile],
    features: Sequence[Feature],
    models: Path,
    only_topic: bool,
    settings: PerceptionSettings = _DEFAULTS,
    pointed: Sequence[View] = (),
) -> Iterator[Scene]:
    """Yield a scene for each file, in order. That of an unreadable file has a `problem`.

    `pointed` are the stored views of things that the detectors may miss.
    """
    photos = [file if isinstance(file, PhotoFile) else PhotoFile(file) for file in files]
    setup = _Setup(tuple(feature.name for feature in features), models, settings, pointed)
    with closing(setup.perception(features)) as perception:
        if len(photos) <= _FEW:
            scenes: Iterator[Scene] = (_measure(perception, photo, only_topic) for photo in photos)
        else:
            scenes = _in_workers(photos, setup, only_topic)
        yield from tqdm(
            scenes,
            total=len(photos),
            unit="photo",
            delay=1,
            mininterval=0.1 if sys.stderr.isatty() else 5,  # A log keeps every redraw.
            leave=False,
        )


def _in_workers(photos: Sequence[PhotoFile], setup: _Setup, only_topic: bool) -> Iterator[Scene]:
    limit_blas_threads()
    workers = min(cpu_count(), len(photos) // _FEW + 1)
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (setup,))
    try:
        # The workers inherit the blocked signal, so only this process handles Ctrl-C.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            scenes = pool.map(
                _measure_in_worker, photos, [only_topic] * len(photos), chunksize=_PHOTOS_A_JOB
            )
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        yield from scenes
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(setup: _Setup) -> None:
    global _workers_perception
    cv2.setNumThreads(1)
    features = [load_feature(name, setup.models) for name in setup.feature_names]
    _workers_perception = setup.perception(features)


def _measure_in_worker(photo: PhotoFile, only_topic: bool) -> Scene:
    return _measure(_workers_perception, photo, only_topic)


def _measure(perception: Perception, photo: PhotoFile, only_topic: bool) -> Scene:
    try:
        return perception.photo(photo.read(), new_id(), only_topic)
    except Refusal as error:
        return Scene(showing=new_id(), still=True, problem=str(error))
