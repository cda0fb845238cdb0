"""Stores lessons and edits in the memory, and keeps the words' meanings in step with it."""

import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import IO

from colour_learner.errors import Refusal
from colour_learner.memory.census import Census
from colour_learner.memory.edits import apply_edit
from colour_learner.memory.exchange import read_export
from colour_learner.memory.records import LabelRow, Record
from colour_learner.memory.store import Memory
from colour_learner.values import (
    Belief,
    Edit,
    Label,
    Lesson,
    Mode,
    Operation,
    Vector,
    View,
    Word,
)
from colour_learner.vision.features.registry import Feature
from dialogue_manager.language.spelling import normalise_word
from show_and_tell_app.components.meanings import Meanings

UNNAMED_VISITOR = "visitor"
_UNDOABLE = (Operation.UNDO, Operation.KIND_OF, Operation.SAME_AS)
_OTHER_IS_NO_WORD = (Operation.FORGET_TUTOR, Operation.FORGET_EXAMPLE)


class LessonKeeper:
    def __init__(self, memory: Memory, meanings: Meanings) -> None:
        self.memory = memory
        self.meanings = meanings
        self.mode = Mode.TEACH
        self.revision = 0
        """Grows whenever an answer may have changed."""
        self._census = Census((), ())
        self._loaded_version: int | None = None
        self._lasting_edit: Operation | None = None
        memory.check()
        self.refresh()

    def words(self) -> Sequence[Word]:
        return self._census.words()

    def examples(self, attribute: str, word: str) -> Sequence[str]:
        """The ids of the views that the word applies to, oldest first."""
        return self._census.examples(attribute, word)

    def teach(self, lesson: Lesson) -> Mapping[str, Belief]:
        record = self._record(lesson)
        view = record.view or lesson.view
        if record.labels and self.memory.add(record):
            self._lasting_edit = None
            if not all(self.meanings.can_learn(label) for _, label in record.labels):
                self._load()
            elif not self.refresh():
                for _, label in record.labels:
                    self._learn(view, label)
        return self.meanings.believe(view)

    def teach_all(self, lessons: Iterable[Lesson]) -> int:
        """Store all of them or none, and count those that were new."""
        return self.merge([self._record(lesson) for lesson in lessons])

    def import_lessons(self, file: IO[bytes], name: str) -> int:
        """Merge in an export, all or none, and count the lessons that were new."""
        return self.merge(self.read_import(file, name))

    def read_import(self, file: IO[bytes], name: str) -> list[Record]:
        """The slow half of an import, which changes nothing."""
        if self.mode is not Mode.TEACH:
            raise Refusal(f"importing needs teach mode, and the robot is in {self.mode} mode")
        records = read_export(file, name)
        try:
            # Measuring first proves that every picture can be used at every later start.
            return [
                replace(r, view=r.view and self.meanings.measurer.measured(r.view)) for r in records
            ]
        except Refusal as error:
            raise Refusal(f"{name} is damaged: {error}") from error

    def merge(self, records: Sequence[Record]) -> int:
        added = self.memory.merge(records)
        self._load()
        return added

    def edit(self, edit: Edit) -> Sequence[str]:
        tutor = self._permitted(edit.tutor)
        lasting, self._lasting_edit = self._lasting_edit, None
        if edit.operation is Operation.UNDO and lasting:
            raise Refusal(
                f"a {lasting.split('_')[0]} cannot be undone; "
                "undo again to take back the lesson before it"
            )
        other = edit.other if edit.operation in _OTHER_IS_NO_WORD else normalise_word(edit.other)
        edit = replace(edit, word=normalise_word(edit.word), other=other, tutor=tutor)
        touched = apply_edit(self.memory, edit, time.time(), only_own=self.mode is Mode.VISITOR)
        if touched:
            self._lasting_edit = None if edit.operation in _UNDOABLE else edit.operation
            self._load()
        return touched

    def refresh(self) -> bool:
        """Catch up with what other processes have done to the memory, if anything."""
        stale = self._loaded_version != self.memory.outside_version()
        if stale:
            self._load()
        return stale

    def _permitted(self, tutor: str) -> str:
        """The name under which this tutor may change the memory."""
        if self.mode in (Mode.ANSWER_ONLY, Mode.PAUSED):
            raise Refusal(f"the robot is in {self.mode} mode, so it learns and forgets nothing")
        return tutor or (UNNAMED_VISITOR if self.mode is Mode.VISITOR else "")

    def _record(self, lesson: Lesson) -> Record:
        tutor = self._permitted(lesson.tutor)
        if self.memory.path and not lesson.view.samples:
            raise Refusal("a lesson cannot be stored without a picture")
        for label in lesson.labels:
            if label.attribute not in self.meanings.features:
                raise Refusal(f"the robot is not learning the attribute {label.attribute!r}")
            if label.attribute not in self.meanings.visible_attributes(lesson.view):
                raise Refusal(f"a colourless picture cannot teach {label.attribute}")
        labels = tuple(replace(label, word=normalise_word(label.word)) for label in lesson.labels)
        return Record.of(
            Lesson(lesson.id, self.meanings.measurer.measured(lesson.view), labels, tutor),
            time.time(),
        )

    def _learn(self, view: View, label: Label) -> None:
        self.meanings.learn(view, label)
        self._census.count(LabelRow(view.id, label.attribute, label.word, label.applies))
        self.revision += 1

    def _load(self) -> None:
        self._loaded_version = None
        needs = [(n, f) for n in self.meanings.features for f in self.meanings.features_of(n)]
        with self.memory.reading():
            version = self.memory.outside_version()
            labels, relations = self.memory.labels(), self.memory.relations()
            vectors = {feature.key: self.memory.features(feature.key) for _, feature in needs}
        for name, feature in needs:
            views = {row.view_id for row in labels if row.attribute == name}
            cached = vectors[feature.key]
            cached |= self._measure_stored(feature, views - cached.keys())
        self.meanings.rebuild(labels, relations, vectors)
        self._census = Census(labels, relations)
        self._loaded_version = version
        self.revision += 1

    def _measure_stored(self, feature: Feature, view_ids: set[str]) -> dict[str, Vector]:
        """For lessons taught with other models, another learner, or an earlier release."""
        views = filter(None, map(self.memory.view, view_ids))
        vectors = {view.id: feature.extract(view.samples) for view in views}
        if vectors:
            with suppress(Refusal):  # A read-only memory still answers; it just starts slower.
                self.memory.cache_features(feature.key, vectors)
        return vectors
