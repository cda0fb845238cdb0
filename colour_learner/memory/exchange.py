"""The export format: JSON Lines, with a header, a line for each lesson, and a count at the end."""

import base64
import json
import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, TypeVar

from colour_learner.errors import Refusal
from colour_learner.memory.records import Record
from colour_learner.values import Label, Relation, Sample, View

FORMAT_NAME = "show_and_tell export"
FORMAT = 1
LARGEST_IMPORT_BYTES = 1_000_000_000
LONGEST_LINE_BYTES = 2_000_000

T = TypeVar("T")


def write_export(records: Iterable[Record], file: IO[bytes]) -> int:
    """Returns how many lessons it wrote."""
    count = 0
    file.write(_line({"format": FORMAT_NAME, "version": FORMAT}))
    for record in records:
        file.write(_line(_to_json(record)))
        count += 1
    file.write(_line({"lessons": count}))
    return count


def save_export(records: Iterable[Record], path: Path) -> int:
    """Replaces an earlier export only once the new one is whole, and no other kind of file."""
    try:
        if path.exists() and not (path.is_file() and _is_empty_or_export(path)):
            raise Refusal(f"{path} exists and is not an export; choose another name")
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                count = write_export(records, file)
                file.flush()
                os.fsync(file)
            if not count and path.exists():
                raise Refusal(f"the memory is empty, so {path} is left as it is")
            draft.replace(path)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}") from error
    return count


def read_export(file: IO[bytes], name: str) -> list[Record]:
    """All of an export's lessons, or a refusal."""
    if file.seek(0, 2) > LARGEST_IMPORT_BYTES:
        raise Refusal(f"{name} is over the import limit of {LARGEST_IMPORT_BYTES // 10**6} MB")
    file.seek(0)
    lines = _lines(file)
    _check_header(next(lines, (1, b""))[1], name)
    records: list[Record] = []
    expected = None
    for number, line in lines:
        try:
            entry = _typed(json.loads(line), dict)
            if "lessons" in entry:
                expected = entry["lessons"]
            else:
                records.append(_from_json(entry))
        except KeyError as error:
            raise Refusal(f"{name} is damaged at line {number}: {error} is missing") from error
        except (ValueError, OverflowError, RecursionError, Refusal) as error:
            raise Refusal(f"{name} is damaged at line {number}: {error}") from error
    if expected != len(records):
        raise Refusal(f"{name} is incomplete: its last line should count {len(records)} lessons")
    return records


def _is_empty_or_export(path: Path) -> bool:
    with path.open("rb") as file:
        line = file.readline(LONGEST_LINE_BYTES)
    return not line or _version(line) is not None


def _line(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"


def _lines(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    numbered = enumerate(iter(lambda: file.readline(LONGEST_LINE_BYTES), b""), start=1)
    return ((number, line) for number, line in numbered if line.strip())


def _version(line: bytes) -> int | None:
    """None for a line that is not an export's header."""
    try:
        header = json.loads(line)
        return _typed(header["version"], int) if header["format"] == FORMAT_NAME else None
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def _check_header(line: bytes, name: str) -> None:
    version = _version(line)
    if version is None:
        raise Refusal(f"{name} is not a Show and Tell export (JSON Lines in UTF-8, from `export`)")
    if version > FORMAT:
        raise Refusal(f"{name} is from a newer release (format {version}; this one reads {FORMAT})")


def _to_json(record: Record) -> dict[str, Any]:
    entry: dict[str, Any] = {"id": record.id, "tutor": record.tutor, "taught_at": record.taught_at}
    if record.relation:
        entry["relation"] = asdict(record.relation)
    if view := record.view:
        entry["labels"] = [{"position": at, **asdict(label)} for at, label in record.labels]
        samples = [
            {"surroundings": sample.surroundings, "png": base64.b64encode(sample.png).decode()}
            for sample in view.samples
        ]
        entry["view"] = {"id": view.id, "colourless": view.colourless, "samples": samples}
    return entry


def _from_json(entry: dict[str, Any]) -> Record:
    head = _typed(entry["id"], str), _typed(entry["tutor"], str), _number(entry["taught_at"])
    if "relation" in entry:
        record = Record(*head, relation=_relation(_typed(entry["relation"], dict)))
    else:
        labels = tuple(_label(label) for label in _entries(entry["labels"]))
        record = Record(*head, _view(_typed(entry["view"], dict)), labels)
    record.check()
    return record


def _relation(entry: dict[str, Any]) -> Relation:
    words = _typed(entry["word"], str), _typed(entry["other"], str)
    return Relation(_typed(entry["attribute"], str), *words, _typed(entry["same"], bool))


def _label(entry: dict[str, Any]) -> tuple[int, Label]:
    position = _typed(entry["position"], int)
    if not 0 <= position < 2**31:
        raise ValueError("a label's position is out of range")
    word, applies = _typed(entry["word"], str), _typed(entry["applies"], bool)
    return position, Label(_typed(entry["attribute"], str), word, applies)


def _view(entry: dict[str, Any]) -> View:
    samples = tuple(
        Sample(
            base64.b64decode(_typed(sample["png"], str), validate=True),
            tuple(_number(value) for value in _typed(sample["surroundings"], list)),
        )
        for sample in _entries(entry["samples"])
    )
    return View(_typed(entry["id"], str), samples, colourless=_typed(entry["colourless"], bool))


def _entries(value: object) -> list[dict[str, Any]]:
    entries = [_typed(entry, dict) for entry in _typed(value, list)]
    if not entries:
        raise ValueError("a lesson has no labels or no pictures")
    return entries


def _number(value: object) -> float:
    if not isinstance(value, int | float) or not math.isfinite(value):
        raise ValueError("expected a finite number")
    return float(value)


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"expected {kind.__name__}, not {type(value).__name__}")
    return value
