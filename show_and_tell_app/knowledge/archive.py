"""What only the memory's owner may do: see stored pictures and talk, import, export and purge."""

import io
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from itertools import islice
from typing import Any

from colour_learner.errors import Refusal
from colour_learner.memory import purging
from colour_learner.memory.events import Author, Intake
from colour_learner.memory.export_format import stream_export, write_export
from colour_learner.memory.records import Record
from colour_learner.memory.transcript import (
    TranscriptLine,
    append_lines,
    clear_transcript,
    read_lines,
)
from colour_learner.values import Mode
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.knowledge.editing import history_entry
from show_and_tell_app.knowledge.importing import LessonImport
from show_and_tell_app.knowledge.inspector import Json, view_in_sight

CHANGES_LISTED = 100
_EXPORTED_AT_ONCE = 10
"""Lessons in each step of an export, few enough that teaching does not wait."""


class Archive:
    """The handlers of the `manage` service, which take and return JSON values.

    Long work comes in steps, so that lessons fit in between.
    """

    def __init__(self, learner: ConceptLearner) -> None:
        self._learner = learner
        self._export: tuple[str, Iterator[Record]] = ("", iter(()))
        self._import = "", LessonImport(learner.memory, "")
        self.handlers: Mapping[str, Callable[..., Any]] = {
            "picture": self.picture,
            "history": self.history,
            "purge": self.purge,
            "export_part": self.export_part,
            "import_part": self.import_part,
            "finish_import": self.finish_import,
            "transcript": self.transcript,
            "record": self.record,
            "clear_transcript": self.clear_transcript,
        }

    def picture(self, view_id: str) -> str:
        """Return the PNG, in base 64, of something in sight or of a lesson that stands."""
        learner = self._learner
        view = view_in_sight(learner, view_id)
        if view is None and learner.word_index.has_view(view_id):
            view = learner.memory.view(view_id)
        if view is None or not view.samples:
            raise Refusal("the robot no longer has that picture")
        return b64encode(view.samples[0].png).decode()

    def history(self, tutor: str) -> Json:
        """List the newest changes, what is forgotten, and this tutor's next undo and redo."""
        history, author = self._learner.memory.history(), Author(tutor, self._learner.namespace)
        undo, redo = history.to_undo(author), history.to_redo(author)
        forgotten = [e for e in purging.purgeable(history) if e.undone_at is None and e.changed]
        return {
            "changes": [history_entry(e) for e in reversed(history.events[-CHANGES_LISTED:])],
            "forgotten": [
                history_entry(event) | {"kept_until": purging.kept_until(event)}
                for event in reversed(forgotten)
            ],
            "undo": undo and history_entry(undo),
            "redo": redo and history_entry(redo),
        }

    def purge(self, number: str) -> int:
        self._need_teach_mode("purging")
        count = purging.purge(self._learner.memory, number)
        self._learner.refresh()
        return count

    def export_part(self, job: str, first: bool) -> str:
        """Return a small export of the next few lessons, or "" after the last."""
        if first:
            self._export = job, self._learner.memory.records()
        _check_job(self._export[0], job, "export")
        file = io.BytesIO()
        count = write_export(islice(self._export[1], _EXPORTED_AT_ONCE), file)
        return file.getvalue().decode() if count else ""

    def import_part(self, job: str, first: bool, part: str, name: str) -> None:
        """Check a small export's lessons, and hold them until `finish_import`."""
        self._need_teach_mode("importing")
        if first:
            self._import = job, LessonImport(self._learner.memory, name)
        _check_job(self._import[0], job, "import")
        self._import[1].add(stream_export(io.BytesIO(part.encode()), name))

    def finish_import(self, job: str, tutor: str) -> int:
        """Store all of them or none, and count those that were new."""
        _check_job(self._import[0], job, "import")
        lessons, self._import = self._import[1], ("", LessonImport(self._learner.memory, ""))
        added = lessons.finish(Intake.IMPORT, Author(tutor, self._learner.namespace))
        self._learner.reload()
        return added

    def transcript(self, edition: str, start: int) -> Json:
        edition, lines = read_lines(self._learner.memory, edition, start)
        return {"edition": edition, "lines": [asdict(line) for line in lines]}

    def record(self, lines: list[Json], forgotten: list[str]) -> None:
        """Append lines to the transcript."""
        if self._learner.mode not in (Mode.TEACH, Mode.VISITOR):
            raise Refusal(f"the robot is in {self._learner.mode} mode, so it stores nothing")
        gone = set(forgotten) - {known.word for known in self._learner.words()}
        append_lines(self._learner.memory, [TranscriptLine(**line) for line in lines], gone)

    def clear_transcript(self) -> None:
        self._need_teach_mode("clearing the transcript")
        clear_transcript(self._learner.memory)

    def _need_teach_mode(self, action: str) -> None:
        if (mode := self._learner.mode) is not Mode.TEACH:
            raise Refusal(f"{action} needs teach mode, and the robot is in {mode} mode")


def _check_job(running: str, job: str, kind: str) -> None:
    if running != job:
        raise Refusal(f"the {kind} was cut short by another, or by a restart; try it again")
