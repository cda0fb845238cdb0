"""A lesson with a person, in one process: lines are read while frames and time go by."""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Event, Thread

from colour_learner.vision.images.frame import Frame
from show_and_tell_app.cli.terminal import typed_lines
from show_and_tell_app.components.robot import Robot

_TICK_SECONDS = 0.5
_FIRST_OBJECT_SECONDS = 10.0
"""How long piped input waits for the camera's first object."""
_HELD_FRAME_SECONDS = 0.1
_LONGEST_HOLD = 30.0
"""Seconds after a recording's end at which it ends even if something has not settled."""


def in_real_time(
    frames: Iterator[Frame], is_over: Callable[[], bool] | None = None
) -> Iterator[Frame]:
    """Play a recording at the pace at which it was made, holding its last frame until `is_over`."""
    due, previous = time.monotonic(), 0.0
    for frame in with_last_held(frames, is_over):
        # After a wait for the models it goes on at its own pace, and does not race to catch up.
        due = max(due + frame.time - previous, time.monotonic())
        time.sleep(max(0.0, due - time.monotonic()))
        previous = frame.time
        yield frame


def with_last_held(frames: Iterator[Frame], is_over: Callable[[], bool] | None) -> Iterator[Frame]:
    """Generate the frames, and then repeat the last with later times until `is_over`."""
    for frame in frames:
        yield frame
    ended = frame.time
    while not (is_over and (is_over() or frame.time > ended + _LONGEST_HOLD)):
        frame = replace(frame, time=frame.time + _HELD_FRAME_SECONDS)
        yield frame


class LiveLesson:
    """Feeds typed lines and camera frames to the robot, each from a thread of its own."""

    def __init__(self, robot: Robot, on_line: Callable[[str], None], ticks: bool) -> None:
        self._robot = robot
        self._on_line = on_line
        self._ticks = ticks
        self._events: SimpleQueue[str | Exception | None] = SimpleQueue()
        """A typed line, a thread's failure, or None at the end of the input."""
        self._ending = Event()
        self._something_shown = Event()
        self._frames_ended = Event()

    def run(
        self, frames: Iterator[Frame] | None, until: Callable[[], bool], outlives_input: bool
    ) -> None:
        """Run until the frames end, `until` says so, or the input ends, unless
        it `outlives_input`.
        """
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
            try:
                event = self._events.get(timeout=_TICK_SECONDS)
            except Empty:
                if self._frames_ended.is_set():
                    return
            else:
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
            self._frames_ended.set()
        except Exception as error:
            self._events.put(error)
        finally:
            self._something_shown.set()
