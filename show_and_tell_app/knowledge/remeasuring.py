"""Measure stored pictures that lack features, as after installing a model or an import."""

import logging
import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from queue import SimpleQueue

from colour_learner.errors import Refusal
from colour_learner.memory.store import Memory
from colour_learner.values import Vector
from colour_learner.vision.features.measurer import Measurer
from colour_learner.vision.features.registry import Feature

SAVE_SECONDS = 1.0
"""Seconds between saves, and so the most work that a kill loses."""
REPORT_SECONDS = 10.0

Vectors = dict[str, dict[str, Vector]]
"""By feature key and view id."""

_log = logging.getLogger(__name__)


class Remeasuring:
    """Measures queued pictures on a thread of its own, and saves as it goes."""

    def __init__(self, memory: Memory) -> None:
        self.done = self.total = 0
        """Pictures measured and queued since it was last idle."""
        self._memory = memory
        self._queued: set[tuple[str, str]] = set()
        self._waiting: deque[tuple[str, Sequence[Feature]]] = deque()
        self._results: SimpleQueue[Vectors] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._closed = False

    @property
    def busy(self) -> bool:
        return self.done < self.total

    def add(self, views: Iterable[tuple[str, Sequence[Feature]]]) -> None:
        """Queue these features of these views, unless they already are or could not be measured."""
        if not self.busy:
            self.done = self.total = 0
        for view_id, features in views:
            if new := [each for each in features if (view_id, each.key) not in self._queued]:
                self._queued.update((view_id, feature.key) for feature in new)
                self.total += 1
                self._waiting.append((view_id, new))
        self._resume()

    def wait(self, seconds: float | None) -> None:
        try:
            if self._thread:
                self._thread.join(seconds)
        except KeyboardInterrupt:
            self.close()
            raise

    def collect(self, into: Vectors) -> bool:
        """Move what has been measured into `into`, and return whether there was any."""
        self._resume()
        found = not self._results.empty()
        while not self._results.empty():
            for key, vectors in self._results.get().items():
                into[key] |= vectors
                self._queued.difference_update((view_id, key) for view_id in vectors)
        return found

    def close(self) -> None:
        self._closed = True
        if self._thread:
            self._thread.join()

    def _resume(self) -> None:
        if self._waiting and not (self._closed or (self._thread and self._thread.is_alive())):
            self._thread = threading.Thread(target=self._work, name="remeasuring")
            self._thread.start()

    def _work(self) -> None:
        reported_at = None
        with suppress(Refusal):  # The file is locked or closed. The next `collect` tries again.
            while self._waiting and not self._closed and threading.main_thread().is_alive():
                self._step()
                due = reported_at is None or time.monotonic() - reported_at > REPORT_SECONDS
                if (due and self.busy) or (reported_at and not self.busy):
                    _log.warning("Measuring stored pictures: %d of %d", self.done, self.total)
                    reported_at = time.monotonic()

    def _step(self) -> None:
        """Measure pictures for `SAVE_SECONDS`, and save their vectors."""
        vectors: Vectors = defaultdict(dict)
        count, ends_at = 0, time.monotonic() + SAVE_SECONDS
        try:
            while self._waiting and not self._closed:
                view_id, features = self._waiting[0]
                for key, vector in self._measure(view_id, features).items():
                    vectors[key][view_id] = vector
                self._waiting.popleft()
                count += 1
                if time.monotonic() >= ends_at:
                    break
        finally:
            # A read-only memory still answers; it just has to measure at each start.
            with suppress(Refusal), self._memory.writing():
                for key, measured in vectors.items():
                    self._memory.cache_features(key, measured)
            self._results.put(vectors)
            self.done += count

    def _measure(self, view_id: str, features: Sequence[Feature]) -> dict[str, Vector]:
        view = self._memory.view(view_id)
        try:
            return dict(Measurer(features).measured(view).features) if view else {}
        except Exception as error:  # One bad picture must not keep all the others unmeasured.
            _log.warning("The stored picture %s is left out: %s", view_id, error)
            return {}
