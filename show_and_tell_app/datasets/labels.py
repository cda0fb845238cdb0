"""Read a `labels.csv`, and split its photos into a lesson and a test."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean

from colour_learner.attributes import AND, ATTRIBUTES, Count, words_in
from colour_learner.errors import Refusal
from colour_learner.memory.records import check_name
from colour_learner.values import Box
from dialogue_manager.language.spelling import normalise_word
from show_and_tell_app.datasets.spreadsheets import read_rows

TEST_SHARE = 0.3
"""The share of each word's photos that `split` aims to hold out."""

_SPELLINGS = {
    **dict.fromkeys(("filename", "file name", "file_name"), "file"),
    **dict.fromkeys(("color", "colors", "colours"), "colour"),
    "traits": "trait",
}
_BOX = ("x0", "y0", "x1", "y1")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LabelledPhoto:
    file: Path
    truth: Mapping[str, str] = field(hash=False)
    """By attribute. An empty cell leaves its attribute out, and "and" joins several words."""
    group: str = ""
    box: Box | None = None


def read_labels(path: Path) -> list[LabelledPhoto]:
    """Read each labelled object once, in the file's order.

    A row is about the object in its box, or else the photo's most prominent one. Where the rows for
    one object disagree, only what they agree on is kept, with a warning. Their traits add up.
    """
    words: dict[tuple[Path, Box | None], dict[str, list[str]]] = {}
    groups: dict[Path, str] = {}
    for line, cells in read_rows(path, ["file"], ["group", *_BOX, *ATTRIBUTES], _SPELLINGS):
        truth = {name: _words(name, cells.get(name, "")) for name in ATTRIBUTES}
        if not any(truth.values()):
            continue
        file = _photo(path, line, cells["file"])
        groups[file] = groups.get(file) or cells.get("group", "").casefold()
        said = words.setdefault((file, _box(path, line, cells)), {})
        for attribute, told in truth.items():
            for word in told:
                _check_word(path, line, word)
            if told:
                said.setdefault(attribute, []).append(AND.join(told))

    photos, disputed = [], []
    for (file, box), said in words.items():
        agreed = {name: both for name, told in said.items() if (both := _agreed(name, told))}
        if len(agreed) < len(said):
            disputed.append(file.name)
        if agreed:
            photos.append(LabelledPhoto(file, agreed, groups[file], box))
    if disputed:
        _log.warning(
            "%s: the rows for %d photo(s), the first %s, disagree; those labels are left out",
            *(path, len(disputed), disputed[0]),
        )
    if not photos:
        raise Refusal(f"{path} labels no photo; it needs a {' or '.join(ATTRIBUTES)} column")
    return photos


def attributes_of(photos: Sequence[LabelledPhoto]) -> list[str]:
    return [name for name in ATTRIBUTES if any(name in photo.truth for photo in photos)]


def words_of(photos: Sequence[LabelledPhoto]) -> dict[str, list[str]]:
    return {
        name: sorted({photo.truth[name] for photo in photos if name in photo.truth})
        for name in attributes_of(photos)
    }


def split(
    photos: Sequence[LabelledPhoto], seed: int
) -> tuple[list[LabelledPhoto], list[LabelledPhoto]]:
    """Split photos into a shuffled lesson, and a test of about 30% of each word's photos.

    Where there are groups, each falls on one side. The lesson keeps every word and at least half of
    the photos, so of two groups the larger is taught and the smaller tested.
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
        halfway = fmean((held_out[word] + n / 2) / total[word] for word, n in counts.items())
        if (
            halfway < TEST_SHARE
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


def _words(attribute: str, cell: str) -> list[str]:
    several = ATTRIBUTES[attribute].several
    parts = re.split(r"(?i);|\sand\s", cell) if several else [cell]
    return list(dict.fromkeys(filter(None, (normalise_word(p.strip().rstrip(".")) for p in parts))))


def _agreed(attribute: str, told: Sequence[str]) -> str:
    """Combine what several rows say of one object, or return "" if they disagree."""
    rows = [words_in(attribute, truth) for truth in told]
    if ATTRIBUTES[attribute].count is Count.ANY:
        return AND.join(dict.fromkeys(word for row in rows for word in row))
    return told[0] if all(set(row) == set(rows[0]) for row in rows) else ""


def _box(path: Path, line: int, cells: Mapping[str, str]) -> Box | None:
    edges = [cells.get(name, "") for name in _BOX]
    if not any(edges):
        return None
    with suppress(ValueError, OverflowError):
        x0, y0, x1, y1 = (round(float(edge)) for edge in edges)
        if x0 < x1 and y0 < y1:
            return x0, y0, x1, y1
    raise Refusal(f"{path}, line {line}: a box is four numbers of pixels, with x0 < x1 and y0 < y1")


def _count_words(photos: Sequence[LabelledPhoto]) -> Counter[tuple[str, str]]:
    return Counter(label for photo in photos for label in photo.truth.items())


def _check_word(path: Path, line: int, word: str) -> None:
    try:
        check_name("word", word)
    except Refusal as error:
        raise Refusal(f"{path}, line {line}: {error}") from error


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
