"""A study's record: every turn of a session, and a copy of the lessons that it taught."""

import json
import platform
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import cv2

from colour_learner.errors import Refusal
from colour_learner.memory.export_format import write_export
from colour_learner.memory.records import Record
from colour_learner.memory.store import Memory
from dialogue_manager.acts import Turn
from show_and_tell_app.ids import new_id
from show_and_tell_app.version import version

FORMAT = 1
TURNS_SUFFIX = ".turns.jsonl"
LESSONS_SUFFIX = ".lessons.jsonl"

_PRIVATE = 0o600
"""Owner-only, since a log holds what a person said and pictures of what they showed."""
_PACKAGES = ("numpy", "scipy", "onnxruntime")


class TurnLog:
    """One participant's session under one policy. Any number of sessions can share a folder.

    The copy of the lessons lets the folder be scored elsewhere, and after the memory is wiped.
    """

    def __init__(
        self,
        folder: Path,
        tutor: str,
        policy: str,
        seed: int,
        memory_path: Path | None,
        learners: Mapping[str, str],
    ) -> None:
        self._tutor = tutor
        self._memory_path = memory_path and memory_path.absolute()
        self._started = time.time()
        self._closed = False
        name = f"{datetime.fromtimestamp(self._started, UTC):%Y%m%dT%H%M%SZ}-{new_id()[:8]}"
        self.path = folder / (name + TURNS_SUFFIX)
        with self._writing():
            folder.mkdir(parents=True, exist_ok=True)
            self.path.touch(_PRIVATE)
        self._append(
            {
                "format": FORMAT,
                "time": self._started,
                "tutor": tutor,
                "policy": policy,
                "seed": seed,
                "learners": dict(learners),
                "memory": str(self._memory_path or ""),
                "versions": _versions(),
            }
        )

    def record(self, turn: Turn) -> None:
        now = time.time()
        self._append({"time": now, "seconds": round(now - self._started, 3), **asdict(turn)})

    def close(self) -> None:
        if self._closed or not self._memory_path:
            return
        self._closed = True
        lessons = lessons_taught(self._memory_path, self._tutor, self._started, time.time())
        partial = self.path.with_suffix(".partial")
        with self._writing():
            partial.touch(_PRIVATE)
            with partial.open("wb") as file:
                write_export(lessons, file)
            partial.replace(lessons_path(self.path))

    def _append(self, entry: Mapping[str, Any]) -> None:
        with self._writing(), self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry) + "\n")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Refusal(f"cannot log to {self.path.parent}: {error.strerror}") from error


def lessons_path(turns_path: Path) -> Path:
    return turns_path.with_name(turns_path.name.removesuffix(TURNS_SUFFIX) + LESSONS_SUFFIX)


def lessons_taught(memory_path: Path, tutor: str, start: float, end: float) -> list[Record]:
    """List what the memory still holds of one session. With no name, every tutor counts."""
    with closing(Memory(memory_path)) as memory:
        return [
            record
            for record in memory.records()
            if start <= record.taught_at <= end and tutor in ("", record.tutor)
        ]


def _versions() -> dict[str, str]:
    found = {
        name: distribution.version
        for name in _PACKAGES
        for distribution in metadata.distributions(name=name)
    }
    return {
        "show_and_tell": version(),
        "python": platform.python_version(),
        "opencv": cv2.__version__,
        **found,
    }
