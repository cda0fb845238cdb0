"""A lesson with a person, in one process: lines are read while frames and time go by."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Event, Thread

from colour_learner.vision.images.frame import Frame
from show_and_tell_app.cli.terminal import typed_lines
from show_and_tell_app.components.robot import Robot

_TICK_SECONDS = 0.5
_FIRST_OBJECT_SECONDS = 10.0


def in_real_time(frames: Iterator[Frame]) -> Iterator[Frame]:
    """A video's frames at the pace at which they were filmed. The last one stays in view."""
    started = time.monotonic()
    for frame in frames:
        time.sleep(max(0.0, started + frame.time - time.monotonic()))
        yield frame
    while True:
        time.sleep(_TICK_SECONDS)
        yield replace(frame, time=time.monotonic() - started)


class LiveLesson:
    def __init__(self, robot: Robot, on_line: Callable[[str], None], ticks: bool) -> None:
        self._robot = robot
        self._on_line = on_line
        self._ticks = ticks
        self._events: SimpleQueue[str | Exception | None] = SimpleQueue()
        """A typed line, a thread's failure, or None at the end of the input."""
        self._ending = Event()
        self._something_shown = Event()

    def run(
        self, frames: Iterator[Frame] | None, until: Callable[[], bool], outlives_input: bool
    ) -> None:
        """Ends when `until` says so, or else with the input unless it `outlives_input`."""
        watcher = frames and Thread(target=self._watch, args=(frames,))
        if watcher:
            watcher.start()
        try:
            if watcher and not sys.stdin.isatty():
                # Piped lines would all come before the first object has settled.
                self._something_shown.wait(_FIRST_OBJECT_SECONDS)
            Thread(target=self._read, daemon=True).start()
            self._serve(until, outlives_input)
        finally:
            self._ending.set()
            if watcher:
                watcher.join()

    def _serve(self, until: Callable[[], bool], outlives_input: bool) -> None:
        while not until():
            with suppress(Empty):
                event = self._events.get(timeout=_TICK_SECONDS)
                if isinstance(event, Exception):
                    raise event
                if event is not None:
                    self._on_line(event)
                elif not outlives_input:
                    return
            if self._ticks:
                self._robot.tick()

    def _read(self) -> None:
        for line in typed_lines(sys.stdin):
            self._events.put(line)
        self._events.put(None)

    def _watch(self, frames: Iterator[Frame]) -> None:
        try:
            for frame in frames:
                if self._ending.is_set():
                    return
                if self._robot.see(frame):
                    self._something_shown.set()
        except Exception as error:
            self._events.put(error)
        finally:
            self._something_shown.set()
