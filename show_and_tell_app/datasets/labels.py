"""Read a `labels.csv`, and split its photos into a lesson and a test."""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal
from colour_learner.memory.records import check_name
from dialogue_manager.language.spelling import normalise_word
from show_and_tell_app.datasets.spreadsheets import read_rows

TEST_SHARE = 0.3

_SPELLINGS = {"color": "colour", "filename": "file", "file name": "file", "file_name": "file"}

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
    for line, cells in read_rows(path, ["file"], ["group", *ATTRIBUTES], _SPELLINGS):
        truth = {name: normalise_word(cells.get(name, "").rstrip(".")) for name in ATTRIBUTES}
        if not any(truth.values()):
            continue
        file = _photo(path, line, cells["file"])
        groups[file] = groups.get(file) or cells.get("group", "").casefold()
        for attribute, word in truth.items():
            if word:
                _check_word(path, line, word)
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
