"""Read CSV as people and spreadsheets save it, and write CSV that is safe to open in one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TextIO

from colour_learner.errors import Refusal

MAX_BYTES = 50_000_000

_DELIMITERS = ",;\t|"
_ENCODINGS = ["utf-8", "windows-1252"]
"""Tried in turn on a file with no byte-order mark. Excel's UTF-16 has one."""
_EMPTY = {"n/a", "#n/a", "-", "?"}
"""What people and spreadsheets put in a cell that has no value."""
_HEADER_WITHIN = 20
"""Rows that may come before the header: a title, notes, a `sep=;` line."""
# Where the list separator is a semicolon, a spreadsheet starts a new cell inside ours.
_FORMULA_START = re.compile(r'(^|[;\t\n])(?=[ "]*[=+@-])')


def read_rows(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    spellings: Mapping[str, str] | None = None,
) -> Iterator[tuple[int, dict[str, str]]]:
    """Generate each row that is not blank, as its line number and the cells that were asked for.

    The header is the first row with every `required` column. Names are matched in lower case, and
    `spellings` gives the column that each other name stands for.
    """
    text = _read_text(path)
    for delimiter in _DELIMITERS:
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            for header in islice(reader, _HEADER_WITHIN):
                names = [cell.strip().casefold() for cell in header]
                names = [(spellings or {}).get(name, name) for name in names]
                if set(required) <= set(names):
                    break
            else:
                continue
            columns = _columns(path, names, [*required, *optional])
            for row in reader:
                if row == header or not "".join(row).strip():
                    continue
                if "".join(row[len(header) :]).strip():
                    raise csv.Error(
                        f"too many cells; put quotes around one that holds {delimiter!r}"
                    )
                cells = {name: _value(row[at]) if at < len(row) else "" for name, at in columns}
                if "\n" in "".join(cells.values()):
                    raise csv.Error("a cell runs over several lines; is a quote left open?")
                yield reader.line_num, cells
        except csv.Error as error:
            raise Refusal(f"{path}, line {reader.line_num}: {error}") from error
        return
    raise Refusal(f"{path} has no header row with the column {' and '.join(map(repr, required))}")


def write_rows(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write CSV, with an apostrophe before text that a spreadsheet would run as a formula."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def _value(cell: str) -> str:
    return "" if cell.strip().casefold() in _EMPTY else cell.strip()


def _as_text(cell: str) -> str:
    return _FORMULA_START.sub(r"\1'", cell.replace("\r", "\n"))


def _read_text(path: Path) -> str:
    from bs4 import UnicodeDammit  # Slow to import, and most commands read no spreadsheet.

    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise Refusal(f"{path} is over the limit of {MAX_BYTES // 1_000_000} MB")
        return UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup or ""
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from error


def _columns(path: Path, names: list[str], wanted: Sequence[str]) -> list[tuple[str, int]]:
    for name in wanted:
        if names.count(name) > 1:
            raise Refusal(f"{path} has more than one {name!r} column")
    return [(name, names.index(name)) for name in wanted if name in names]
