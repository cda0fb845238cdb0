"""A monotonic clock, made from time stamps that may jump back."""

from math import isfinite

_JITTER = 0.5
"""Seconds by which frames and utterances may be stamped out of order without it being a jump."""


class SteadyClock:
    def __init__(self) -> None:
        self._latest: float | None = None
        self._offset = 0.0

    def read(self, now: float) -> float:
        """Convert a stamp to steady time, which carries on after a jump back,
        as when a bag loops.
        """
        if not isfinite(now):
            return self._latest or 0.0
        if self._latest is not None and now + self._offset < self._latest - _JITTER:
            self._offset = self._latest - now
        time = now + self._offset
        self._latest = time if self._latest is None else max(time, self._latest)
        return self._latest

    def read_onset(self, onset: float | None, now: float) -> float:
        """Convert the stamp at which an utterance began to steady time."""
        age = 0.0 if onset is None else now - onset
        return self.read(now) - (age if isfinite(age) and age > 0 else 0.0)
