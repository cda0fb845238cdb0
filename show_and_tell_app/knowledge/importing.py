"""Import an export's lessons, all or none, without measuring their pictures."""

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace

from colour_learner.errors import Refusal
from colour_learner.memory.events import Author, Intake
from colour_learner.memory.records import Record
from colour_learner.memory.store import Memory
from colour_learner.values import View
from colour_learner.vision.samples import Surroundings, open_sample
from dialogue_manager.language.spelling import normalise_word

_PICTURES_AT_ONCE = 500
"""Few enough that another process waits only a moment for the file."""
_DECODERS = 2


class LessonImport:
    """Pictures are stored as they come, and count for nothing until `finish`."""

    def __init__(self, memory: Memory, name: str) -> None:
        self._memory, self._name = memory, name
        self._lessons: list[Record] = []
        self._unstored: list[View] = []
        self._has_stored = False

    def add(self, records: Iterable[Record]) -> None:
        with self._tidied_on_failure():
            for record in map(_normalised, records):
                if view := record.view:
                    self._unstored.append(view)
                    record = replace(record, view=View(view.id, ()))
                if not record.relation or record.relation.word != record.relation.other:
                    self._lessons.append(record)
                if len(self._unstored) >= _PICTURES_AT_ONCE:
                    self._store_pictures()

    def finish(self, intake: Intake, author: Author) -> int:
        """Make it one event of the history, and count the lessons that were new."""
        with self._tidied_on_failure():
            self._store_pictures()
            return self._memory.merge(self._lessons, intake, author, time.time())

    @contextmanager
    def _tidied_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            if self._has_stored:
                with suppress(Refusal):  # The next purge drops them.
                    self._memory.drop_unused_views()
            raise

    def _store_pictures(self) -> None:
        with ThreadPoolExecutor(_DECODERS) as pool:  # Decoding is most of an import's work.
            list(pool.map(self._check, self._unstored))
        self._memory.store_views(self._unstored)
        self._unstored, self._has_stored = [], True

    def _check(self, view: View) -> None:
        try:
            for sample in view.samples:
                open_sample(sample)
                Surroundings.read(sample.surroundings)
        except Refusal as error:
            raise Refusal(f"{self._name} is damaged: {error}") from error


def import_records(
    memory: Memory, records: Iterable[Record], name: str, intake: Intake, author: Author
) -> int:
    """Import or restore an export, and count the lessons that were new."""
    lessons = LessonImport(memory, name)
    lessons.add(records)
    return lessons.finish(intake, author)


def _normalised(record: Record) -> Record:
    if relation := record.relation:
        word, other = normalise_word(relation.word), normalise_word(relation.other)
        return replace(record, relation=replace(relation, word=word, other=other))
    labels = ((at, replace(label, word=normalise_word(label.word))) for at, label in record.labels)
    return replace(record, labels=tuple(labels))
