"""Store lessons and edits in the memory, and keep the words' meanings in step with it."""

import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest

from colour_learner.errors import Refusal
from colour_learner.memory.edits import apply_edit
from colour_learner.memory.events import Author
from colour_learner.memory.history import History
from colour_learner.memory.purging import expire
from colour_learner.memory.records import LabelRow, Record
from colour_learner.memory.relabelling import store_labelled
from colour_learner.memory.store import Memory
from colour_learner.memory.word_index import WordIndex
from colour_learner.values import Belief, Change, Edit, Label, Lesson, Mode, Support, View, Word
from colour_learner.vision.features.registry import Feature
from dialogue_manager.language.spelling import normalise_word
from show_and_tell_app.knowledge.editing import normalised
from show_and_tell_app.knowledge.meanings import Meanings
from show_and_tell_app.knowledge.remeasuring import Remeasuring, Vectors

UNNAMED_VISITOR = "visitor"
MEASURING_WAIT_SECONDS = 1.0
"""A robot waits this long for unmeasured pictures, and then goes on without the rest."""
_EXPIRY_CHECK_SECONDS = 3600


class LessonKeeper:
    """The memory's one writer. The word meanings are a cache that it updates or rebuilds."""

    def __init__(
        self, memory: Memory, meanings: Meanings, namespace: str = "/", background: bool = False
    ) -> None:
        """Load the memory. With `background`, answer while stored pictures are still being
        measured.

        Until they all are, the robot is never sure.
        """
        self.memory = memory
        self.meanings = meanings
        self.namespace = namespace
        self.mode = Mode.TEACH
        self.word_index = WordIndex((), ())
        self.remeasuring = Remeasuring(memory)
        self.revision = 0
        """Grows whenever an answer may have changed."""
        self.edition = 0
        """Grows whenever the memory has changed by more than a new lesson."""
        self.vectors: Vectors = {}
        self._background = background
        self._history: History | None = None
        self._last_edit = 0.0
        self._next_expiry_check = 0.0
        self._measured_when_built: int | None = None
        """How many pictures had been measured at the last rebuild, or None if all had."""
        memory.check()
        self.refresh()

    def close(self) -> None:
        self.remeasuring.close()
        self.memory.close()

    def words(self) -> Sequence[Word]:
        return self.word_index.words()

    def examples(self, attribute: str, word: str) -> Sequence[str]:
        """List the ids of the views that a word applies to, oldest first."""
        return self.word_index.examples(attribute, word)

    def believe(self, view: View) -> Mapping[str, Belief]:
        beliefs = self.meanings.believe(view)
        if self._measured_when_built is None:
            return beliefs
        return {
            name: replace(b, sure=False, words={w: _unsure(s) for w, s in b.words.items()})
            for name, b in beliefs.items()
        }

    def support(self, view: View, label: Label) -> Support:
        support = self.meanings.support(view, label)
        return support if self._measured_when_built is None else _unsure(support)

    def teach(self, lesson: Lesson) -> Mapping[str, Belief]:
        """Store a lesson, learn from it, and return the new beliefs about its view."""
        record = self._record(lesson)
        view, labels = record.view or lesson.view, [label for _, label in record.labels]
        if labels and self.memory.add(record, self.namespace):
            self._keep_vectors(view)
            if self._is_stale() or not all(map(self.meanings.can_learn, labels)):
                self.reload()
            else:
                for label in labels:
                    self.meanings.learn(view, label)
                self.word_index.count(LabelRow.of(view.id, label) for label in labels)
                self.revision += 1
        return self.believe(view)

    def teach_all(self, lessons: Iterable[Lesson]) -> int:
        """Store labelled photos as one change, and count those that said something new."""
        records = [self._record(lesson) for lesson in lessons]
        author = Author(records[0].tutor if records else "", self.namespace)
        added = store_labelled(self.memory, records, author, time.time())
        self._history = None  # Their vectors are read back, as a known view keeps its own.
        self.reload()
        return added

    def apply_edit(self, edit: Edit) -> Change | None:
        """Make an edit, and return the change that it made, undid or redid, or None if none."""
        edit = replace(normalised(edit), tutor=self._permitted(edit.tutor))
        only_own = self.mode is Mode.VISITOR
        change = apply_edit(self.memory, edit, time.time(), self.namespace, only_own)
        if change:
            # The edit is stored, so report no failure. The next refresh tries again.
            with suppress(Refusal):
                self.reload()
        return change

    def refresh(self) -> bool:
        """Catch up with other processes and with the measuring, and return whether anything
        changed.
        """
        if time.monotonic() > self._next_expiry_check:
            self._next_expiry_check = time.monotonic() + _EXPIRY_CHECK_SECONDS
            with suppress(Refusal):  # A read-only memory still answers.
                expire(self.memory, time.time())
        stale = self._is_stale() or self._has_measured_enough()
        if stale:
            self.reload()
        return stale

    def reload(self) -> None:
        """Rebuild the meanings from the lessons that stand."""
        loaded, self._history = self._history, None
        needs = {name: self.meanings.features_of(name) for name in self.meanings.features}
        with self.memory.reading():
            history = self.memory.history()
            labels, relations = self.memory.taught()
            if history is not loaded:
                for key in {feature.key for features in needs.values() for feature in features}:
                    self.vectors[key] = self.vectors.get(key, {}) | self.memory.features(key)
        self._measure(labels, needs)
        self.meanings.rebuild(labels, relations, self.vectors)
        self.word_index = WordIndex(labels, relations)
        self._history = history
        self.revision += 1
        if (last_edit := history.last_edit()) != self._last_edit:
            self._last_edit = last_edit
            self.edition += 1

    def _is_stale(self) -> bool:
        return self._history is not self.memory.history()

    def _has_measured_enough(self) -> bool:
        """Tell whether to rebuild: at the end, or when twice as many pictures are measured."""
        job, before = self.remeasuring, self._measured_when_built
        job.collect(self.vectors)
        return before is not None and (not job.busy or job.done > 2 * before)

    def _measure(self, labels: Sequence[LabelRow], needs: Mapping[str, Sequence[Feature]]) -> None:
        job = self.remeasuring
        was_busy = job.busy
        job.collect(self.vectors)
        job.add(_unmeasured(labels, needs, self.vectors).items())
        if self._background and not was_busy:
            job.wait(MEASURING_WAIT_SECONDS)
        while job.busy and not self._background:
            job.wait(None)
            job.collect(self.vectors)
        self._measured_when_built = job.done if job.busy else None
        job.collect(self.vectors)

    def _keep_vectors(self, view: View) -> None:
        for key, vectors in self.vectors.items():
            if key in view.features:
                vectors.setdefault(view.id, view.features[key])

    def _permitted(self, tutor: str) -> str:
        """Return the name under which this tutor changes the memory, or refuse in this mode."""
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
        view = self.meanings.measurer.measured(lesson.view)
        return Record.of(Lesson(lesson.id, view, labels, tutor), time.time())


def _unsure(support: Support) -> Support:
    return replace(support, sure=False, possible=True)


def _unmeasured(
    labels: Sequence[LabelRow], needs: Mapping[str, Sequence[Feature]], vectors: Vectors
) -> dict[str, list[Feature]]:
    """List the features that each view lacks, taking words in turn so that all
    soon have examples.
    """
    lacking: dict[str, dict[str, Feature]] = {}
    views_of_word: dict[str, list[str]] = {}
    for attribute, features in needs.items():
        rows = [row for row in labels if row.attribute == attribute]
        for feature in features:
            measured = vectors[feature.key]
            for row in [row for row in reversed(rows) if row.view_id not in measured]:
                lacking.setdefault(row.view_id, {})[feature.key] = feature
                views_of_word.setdefault(row.word, []).append(row.view_id)
    in_turn = filter(None, chain.from_iterable(zip_longest(*views_of_word.values())))
    return {view_id: list(lacking[view_id].values()) for view_id in in_turn}
