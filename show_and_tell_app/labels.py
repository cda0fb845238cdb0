"""Read a `labels.csv` as people and spreadsheets save it, and split it into lesson and test."""

import csv
import io
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal
from dialogue_manager.language.spelling import normalise_word

MAX_BYTES = 50_000_000
TEST_SHARE = 0.3

_HEADER_WITHIN = 20
"""Rows that may come before the header: a title, notes, a `sep=;` line."""
_SPELLINGS = {"color": "colour", "filename": "file", "file name": "file", "file_name": "file"}
_COLUMNS = ("file", "group", *ATTRIBUTES)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LabelledPhoto:
    file: Path
    truth: Mapping[str, str]
    """By attribute. An empty cell leaves its attribute out."""
    group: str = ""


def read_labels(path: Path) -> list[LabelledPhoto]:
    """Each labelled photo once, in the file's order.

    A label is about a photo's most prominent object. Where the rows for one photo disagree, as
    they do when each names another object in it, only what they agree on is kept, with a warning.
    """
    words: dict[Path, dict[str, set[str]]] = {}
    groups: dict[Path, str] = {}
    for line, cells in _rows(path):
        truth = {name: normalise_word(cells.get(name, "")) for name in ATTRIBUTES}
        if not any(truth.values()):
            continue
        file = _photo(path, line, cells.get("file", ""))
        groups[file] = groups.get(file) or cells.get("group", "").casefold()
        for attribute, word in truth.items():
            if word:
                words.setdefault(file, {}).setdefault(attribute, set()).add(word)

    photos, disputed = [], []
    for file, said in words.items():
        agreed = {attribute: min(told) for attribute, told in said.items() if len(told) == 1}
        if len(agreed) < len(said):
            disputed.append(file.name)
        if agreed:
            photos.append(LabelledPhoto(file, agreed, groups[file]))
    if disputed:
        _log.warning(
            "%s: the rows for %d photo(s), the first %s, disagree; those labels are left out",
            *(path, len(disputed), disputed[0]),
        )
    if not photos:
        raise Refusal(f"{path} has no photo with a usable {' or '.join(ATTRIBUTES)}")
    return photos


def attributes_of(photos: Sequence[LabelledPhoto]) -> list[str]:
    return [name for name in ATTRIBUTES if any(name in photo.truth for photo in photos)]


def split(
    photos: Sequence[LabelledPhoto], seed: int
) -> tuple[list[LabelledPhoto], list[LabelledPhoto]]:
    """A shuffled lesson, and a test of about 30% of each word's photos.

    Where there are groups, each falls on one side. The lesson keeps every word and at least half
    of the photos, so of two groups the larger is taught and the smaller tested.
    """
    grouped = len({photo.group for photo in photos}) > 1
    members = defaultdict(list)
    for photo in photos:
        members[photo.group if grouped and photo.group else photo.file].append(photo)
    groups = list(members.values())
    random = Random(seed)
    random.shuffle(groups)

    total = _count_words(photos)
    held_out: Counter[tuple[str, str]] = Counter()
    lesson: list[LabelledPhoto] = []
    test: list[LabelledPhoto] = []
    for group in groups:
        counts = _count_words(group)
        if (
            sum(held_out[word] / total[word] for word in counts) < TEST_SHARE * len(counts)
            and all(held_out[word] + count < total[word] for word, count in counts.items())
            and 2 * (len(test) + len(group)) <= len(photos)
        ):
            held_out += counts
            test += group
        else:
            lesson += group
    if not test:
        unit = "group" if grouped else "photo"
        raise Refusal(f"no {unit} can be kept for testing: each word needs at least two {unit}s")
    random.shuffle(lesson)
    return lesson, test


def _count_words(photos: Sequence[LabelledPhoto]) -> Counter[tuple[str, str]]:
    return Counter(label for photo in photos for label in photo.truth.items())


def _photo(path: Path, line: int, name: str) -> Path:
    if not name:
        raise Refusal(f"{path}, line {line}: there is a label but no file")
    file = path.parent / name.replace("\\", "/")
    try:
        found = file.is_file()
    except OSError as error:
        raise Refusal(f"{path}, line {line}: {error.strerror}") from error
    if not found:
        raise Refusal(f"{path}, line {line}: there is no photo {file}")
    return file


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header, as its line number and its cells by column."""
    text = _read_text(path)
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        try:
            header = _find_header(path, reader)
            if not header:
                continue
            for row in reader:
                cells = [cell.strip() for cell in row]
                if any(
                    "\n" in cell
                    for name, cell in zip(header, cells, strict=False)
                    if name in _COLUMNS
                ):
                    raise Refusal(f"{path}, line {reader.line_num}: a quote is not closed")
                if any(cells[len(header) :]):
                    raise Refusal(
                        f"{path}, line {reader.line_num}: there are more cells than columns; "
                        f"put quotes around a cell that holds {delimiter!r}"
                    )
                if _column_names(cells) != header:
                    yield reader.line_num, dict(zip(header, cells, strict=False))
        except csv.Error as error:
            raise Refusal(f"{path}, line {reader.line_num}: {error}") from error
        return
    raise Refusal(
        f"{path} has no header row with a 'file' column and one for {' or '.join(ATTRIBUTES)}"
    )


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(f"{path} is over the limit of {MAX_BYTES // 1_000_000} MB")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text; save it as 'CSV UTF-8'") from error


def _find_header(path: Path, reader: Iterator[list[str]]) -> list[str]:
    for _, row in zip(range(_HEADER_WITHIN), reader, strict=False):
        names = _column_names(row)
        if "file" in names and any(name in ATTRIBUTES for name in names):
            for name in _COLUMNS:
                if names.count(name) > 1:
                    raise Refusal(f"{path} has more than one {name!r} column")
            return names
    return []


def _column_names(row: Sequence[str]) -> list[str]:
    names = [cell.strip().casefold() for cell in row]
    return [_SPELLINGS.get(name, name) for name in names]
