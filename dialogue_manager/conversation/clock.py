"""A time that never runs backwards, made from times that may."""

from math import isfinite

# Frames and utterances are stamped a little apart, which is no jump.
_JITTER = 0.5


class SteadyClock:
    def __init__(self) -> None:
        self._latest: float | None = None
        self._offset = 0.0

    def read(self, now: float) -> float:
        """After a jump back, as when a bag loops, time goes on from where it was."""
        if not isfinite(now):
            return self._latest or 0.0
        if self._latest is not None and now + self._offset < self._latest - _JITTER:
            self._offset = self._latest - now
        time = now + self._offset
        self._latest = time if self._latest is None else max(time, self._latest)
        return self._latest

    def read_onset(self, onset: float | None, now: float) -> float:
        age = 0.0 if onset is None else now - onset
        return self.read(now) - (age if isfinite(age) and age > 0 else 0.0)
