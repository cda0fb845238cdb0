"""Export and import, a few lessons at a time, so that the robot goes on with its lesson."""

import io
from collections.abc import Callable, Iterator

from colour_learner.memory.export_format import read_export, write_export
from colour_learner.memory.records import Record
from show_and_tell_app.ids import new_id
from show_and_tell_app.page.link import RobotLink

_IMPORTED_AT_ONCE = 20


def export_lessons(link: RobotLink) -> bytes:
    def records() -> Iterator[Record]:
        job, first = new_id(), True
        while part := link.manage("export_part", job=job, first=first):
            first = False
            yield from read_export(io.BytesIO(part.encode()), "the export")

    file = io.BytesIO()
    write_export(records(), file)
    return file.getvalue()


def import_lessons(
    link: RobotLink, content: bytes, name: str, report: Callable[[int, int], None]
) -> int:
    """Import all lessons or none, reporting how many are sent, and count those that were new."""
    records, job = read_export(io.BytesIO(content), name), new_id()
    for start in range(0, max(1, len(records)), _IMPORTED_AT_ONCE):
        report(start, len(records))
        part = io.BytesIO()
        write_export(records[start : start + _IMPORTED_AT_ONCE], part)
        text = part.getvalue().decode()
        link.manage("import_part", job=job, first=not start, part=text, name=name)
    return link.manage("finish_import", job=job, tutor=link.tutor)
