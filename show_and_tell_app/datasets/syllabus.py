"""What the simulated tutor shows: the built-in table, or a folder of labelled photos."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

from show_and_tell_app.components.settings import TutorSettings
from show_and_tell_app.components.simulated_tutor import Exhibit, Syllabus
from show_and_tell_app.components.source_selector import Photo
from show_and_tell_app.datasets.labels import read_labels, split, words_of
from show_and_tell_app.table import COLOURS, SHAPES, Table


def make_syllabus(settings: TutorSettings) -> Syllabus[Photo]:
    if not settings.labels:
        exhibits = _table_exhibits(Table(settings.seed))
        return Syllabus(exhibits, exhibits, {"colour": COLOURS, "shape": SHAPES})
    photos = read_labels(Path(settings.labels).expanduser())
    # It shows whole photos, and so cannot say which of several boxes it means.
    rows = Counter(photo.file for photo in photos)
    photos = [photo for photo in photos if rows[photo.file] == 1]
    lesson, test = split(photos, settings.seed)
    Random(settings.seed).shuffle(test)
    return Syllabus(
        cycle([Exhibit(photo.file, photo.truth) for photo in lesson]),
        [Exhibit(photo.file, photo.truth) for photo in test],
        words_of(photos),
    )


def _table_exhibits(table: Table) -> Iterator[Exhibit[Photo]]:
    while True:
        shown = table.next()
        yield Exhibit(shown.image, shown.truth)
