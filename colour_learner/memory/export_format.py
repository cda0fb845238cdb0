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
from colour_learner.values import Extent, Label, Relation, Sample, View

FORMAT_NAME = "show_and_tell export"
FORMAT = 2
LONGEST_LINE_BYTES = 2_000_000
"""Far more than a lesson needs. It keeps a wrong file from being read whole into RAM."""

T = TypeVar("T")
_Contents = dict[tuple[str, int | None], tuple[str, str]]
"""The attribute and word of each label or relation, by its lesson's id and its position."""


def write_export(records: Iterable[Record], file: IO[bytes]) -> int:
    """Write lessons as an export, and return how many there were."""
    count = 0
    file.write(_line({"format": FORMAT_NAME, "version": FORMAT}))
    for record in records:
        file.write(_line(_to_json(record)))
        count += 1
    file.write(_line({"lessons": count}))
    return count


def save_export(records: Iterable[Record], path: Path, force: bool = False) -> int:
    """Write an export, and return how many lessons it holds.

    It replaces an earlier export only once the new one is whole and, unless forced, only if
    nothing is lost by that. It never replaces another kind of file.
    """
    written: _Contents = {}

    def noted() -> Iterator[Record]:
        for record in records:
            written.update(_contents(record))
            yield record

    try:
        if path.exists() and not (path.is_file() and _is_empty_or_export(path)):
            raise Refusal(f"{path} exists and is not an export; choose another name")
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                count = write_export(noted(), file)
                file.flush()
                os.fsync(file)
            if not force and path.exists() and path.stat().st_size:
                _refuse_loss(path, written)
            draft.replace(path)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}") from error
    return count


def read_export(file: IO[bytes], name: str) -> list[Record]:
    """Read all of an export's lessons, or refuse it."""
    return list(stream_export(file, name))


def stream_export(file: IO[bytes], name: str) -> Iterator[Record]:
    """Generate an export's lessons. Only the end shows whether the file was whole."""
    file.seek(0)
    lines = _lines(file, name)
    _check_header(next(lines, (1, b""))[1], name)
    count, expected = 0, None
    for number, line in lines:
        damaged = f"{name} is damaged at line {number}"
        try:
            entry = _typed(json.loads(line), dict)
            if "lessons" in entry:
                expected = entry["lessons"]
                continue
            record = _from_json(entry)
        except KeyError as error:
            raise Refusal(f"{damaged}: {error} is missing") from error
        except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
            if next(lines, None) is None:
                break
            raise Refusal(f"{damaged}: it is not JSON") from error
        except (ValueError, OverflowError, Refusal) as error:
            raise Refusal(f"{damaged}: {error}") from error
        count += 1
        yield record
    if expected is None:
        raise Refusal(f"{name} is cut off, so it is incomplete; copy or export it again")
    if expected != count:
        raise Refusal(f"{name} is incomplete: it should hold {expected} lessons, not {count}")


def _contents(record: Record) -> _Contents:
    if relation := record.relation:
        return {(record.id, None): (relation.attribute, relation.word)}
    return {(record.id, at): (label.attribute, label.word) for at, label in record.labels}


def _refuse_loss(path: Path, new: _Contents) -> None:
    """Refuse if the export at `path` holds more than `new`. A renamed word is no loss."""
    advice = "choose another name, or replace it with --force"
    old: _Contents = {}
    with path.open("rb") as file:
        try:
            for record in stream_export(file, str(path)):
                old.update(_contents(record))
        except Refusal as error:
            raise Refusal(
                f"{path} may hold other lessons, as it cannot be read whole; {advice}"
            ) from error
    if lacking := {lesson for lesson, _ in old.keys() - new.keys()}:
        lessons = f"{len(lacking)} lesson{'s' * (len(lacking) != 1)}"
        raise Refusal(f"{path} holds {lessons} that this memory lacks; {advice}")
    renamings = {((name, word.lower()), new[key]) for key, (name, word) in old.items()}
    if len(renamings) > len({word for _, word in renamings}):
        raise Refusal(f"{path} keeps apart words that this memory has merged; {advice}")


def _is_empty_or_export(path: Path) -> bool:
    with path.open("rb") as file:
        line = file.readline(LONGEST_LINE_BYTES)
    return not line or _version(line) is not None


def _line(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"


def _lines(file: IO[bytes], name: str) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE_BYTES + 1), b""), 1):
        if len(line) > LONGEST_LINE_BYTES:
            limit = f"{LONGEST_LINE_BYTES // 10**6} MB"
            raise Refusal(
                f"{name} is not a Show and Tell export, or is damaged: "
                f"line {number} is over the limit of {limit}"
            )
        if line.strip():
            yield number, line


def _version(line: bytes) -> int | None:
    """Return the format number in a header, or None if the line is not an export's header."""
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
        entry["view"] = {
            "id": view.id,
            "colourless": view.colourless,
            "pointed_size": view.pointed_size,
            "samples": samples,
        }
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
    extent = Extent(entry.get("extent", Extent.MAIN))  # Format 1 has none.
    return position, Label(_typed(entry["attribute"], str), word, applies, extent)


def _view(entry: dict[str, Any]) -> View:
    samples = tuple(
        Sample(
            base64.b64decode(_typed(sample["png"], str), validate=True),
            tuple(_number(value) for value in _typed(sample["surroundings"], list)),
        )
        for sample in _entries(entry["samples"])
    )
    return View(
        _typed(entry["id"], str),
        samples,
        colourless=_typed(entry["colourless"], bool),
        pointed_size=_number(entry.get("pointed_size", 0)),
    )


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
