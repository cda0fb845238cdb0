"""The part that owns the memory and knows what the words mean."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from colour_learner.attributes import ATTRIBUTES
from colour_learner.concepts.learner import Example
from colour_learner.concepts.learners import feature_for, make_learner
from colour_learner.concepts.vocabulary import Vocabulary
from colour_learner.errors import Refusal
from colour_learner.memory.census import Census
from colour_learner.memory.edits import apply_edit
from colour_learner.memory.exchange import read_export
from colour_learner.memory.records import LabelRow, Record
from colour_learner.memory.store import Memory
from colour_learner.values import (
    Belief,
    Edit,
    Finding,
    Label,
    Lesson,
    Mode,
    Operation,
    Relation,
    Scene,
    Support,
    Vector,
    View,
    Word,
)
from colour_learner.vision.features.measurer import Measurer
from colour_learner.vision.features.registry import Feature
from dialogue_manager.language.spelling import normalise_word, variants
from show_and_tell_app.components.search import LEAST_CONFIDENCE, search
from show_and_tell_app.components.settings import LearnerSettings
from show_and_tell_app.locations import models_folder

UNNAMED_VISITOR = "visitor"
_UNDOABLE = (Operation.UNDO, Operation.KIND_OF, Operation.SAME_AS)
_OTHER_IS_NO_WORD = (Operation.FORGET_TUTOR, Operation.FORGET_EXAMPLE)


class ConceptLearner:
    """The conversation's `Knowledge`. The learners are a cache of the memory, kept in step."""

    def __init__(
        self,
        memory: Memory,
        models: Path,
        learners: Mapping[str, str],
        clock: Callable[[], float] = time.monotonic,
        features: Mapping[str, Feature] | None = None,
    ) -> None:
        """`features` replaces what each learner would read, for an ablation."""
        self.memory = memory
        self.mode = Mode.TEACH
        self.features = features or {
            name: feature_for(kind, name, models) for name, kind in learners.items()
        }
        self.measurer = Measurer(self.features.values())
        self.scene: Scene | None = None
        """The newest scene, with the beliefs that were held when it was last interpreted."""
        self.revision = 0
        """Grows whenever an answer may have changed."""
        self._vocabularies = {
            name: Vocabulary(partial(make_learner, kind)) for name, kind in learners.items()
        }
        self._clock = clock
        self._seen_at = 0.0
        self._in_sight: dict[str, tuple[View, int, Mapping[str, Belief]]] = {}
        self._census = Census((), ())
        self._spelled: dict[str, set[str]] = {}
        self._loaded_version: int | None = None
        self._lasting_edit: Operation | None = None
        memory.check()
        self.refresh()

    @classmethod
    def from_settings(cls, settings: LearnerSettings) -> "ConceptLearner":
        learner = cls(Memory(settings.memory_path), models_folder(), settings.learners)
        learner.mode = Mode(settings.mode)
        return learner

    @property
    def scene_age(self) -> float:
        """Since it arrived here: the camera's clock may not agree with this machine's."""
        return self._clock() - self._seen_at

    def words(self) -> Sequence[Word]:
        return self._census.words()

    def examples(self, attribute: str, word: str) -> Sequence[str]:
        """The ids of the views that the word applies to, oldest first."""
        return self._census.examples(attribute, word)

    def believe(self, view: View) -> Mapping[str, Belief]:
        view = self.measurer.measured(view)
        return {
            name: self._vocabularies[name].believe(view.features[self.features[name].key])
            for name in self.visible_attributes(view)
        }

    def believe_about(self, attribute: str, features: Vector) -> Belief:
        return self._vocabularies[attribute].believe(features)

    def interpret(self, scene: Scene) -> Scene:
        """The scene with beliefs about each settled object. It becomes the one that `find` uses."""
        self._seen_at = self._clock()
        self.scene = scene
        return self.reinterpret() or scene

    def reinterpret(self) -> Scene | None:
        """The newest scene by what is known now."""
        if self.scene is None:
            return None
        in_sight, objects = {}, []
        for thing in self.scene.objects:
            if thing.view:
                view, revision, beliefs = self._in_sight.get(thing.view.id, (thing.view, -1, {}))
                if revision != self.revision:
                    view = self.measurer.measured(view)
                    beliefs = self.believe(view)
                in_sight[view.id] = view, self.revision, beliefs
                thing = replace(thing, view=view, beliefs=beliefs)
            objects.append(thing)
        self._in_sight, self.scene = in_sight, replace(self.scene, objects=tuple(objects))
        return self.scene

    def teach(self, lesson: Lesson) -> Mapping[str, Belief]:
        record = self._record(lesson)
        view = record.view or lesson.view
        if record.labels and self.memory.add(record):
            self._lasting_edit = None
            if any(self._respells(label) for _, label in record.labels):
                self._load()
            elif not self.refresh():
                for _, label in record.labels:
                    self._learn(view, label)
        return self.believe(view)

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
            return [replace(r, view=r.view and self.measurer.measured(r.view)) for r in records]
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

    def find(
        self,
        phrase: str,
        least_confidence: float = LEAST_CONFIDENCE,
        greatest_age: float | None = None,
    ) -> Finding:
        """Without a `greatest_age`, a photo is always fresh and a frame is for a short while."""
        scene, age = self.reinterpret(), self.scene_age
        return search(
            phrase, self.words(), scene, age, self._confidence, least_confidence, greatest_age
        )

    def refresh(self) -> bool:
        """Catch up with what other processes have done to the memory, if anything."""
        stale = self._loaded_version != self.memory.outside_version()
        if stale:
            self._load()
        return stale

    def support(self, view: View, label: Label) -> Support:
        """How well the label fits the view. A colour may fit a grey picture, but never surely."""
        if label.attribute not in self.visible_attributes(view):
            return Support(0.0, sure=False, possible=True)
        features = self.measurer.measured(view).features[self.features[label.attribute].key]
        return self._vocabularies[label.attribute].support(label.word, features, label.applies)

    def _confidence(self, view: View, label: Label) -> float:
        return self.support(view, label).confidence

    def visible_attributes(self, view: View) -> list[str]:
        return [n for n in self.features if not (view.colourless and ATTRIBUTES[n].needs_colour)]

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
            if label.attribute not in self.features:
                raise Refusal(f"the robot is not learning the attribute {label.attribute!r}")
            if label.attribute not in self.visible_attributes(lesson.view):
                raise Refusal(f"a colourless picture cannot teach {label.attribute}")
        labels = tuple(replace(label, word=normalise_word(label.word)) for label in lesson.labels)
        return Record.of(
            Lesson(lesson.id, self.measurer.measured(lesson.view), labels, tutor), time.time()
        )

    def _respells(self, label: Label) -> bool:
        """Whether it is the first "gray" after a "grey". The two are learned as synonyms."""
        words = self._spelled[label.attribute]
        return label.word not in words and variants({*words, label.word}) != variants(words)

    def _learn(self, view: View, label: Label) -> None:
        self._spelled[label.attribute].add(label.word)
        features = view.features[self.features[label.attribute].key]
        example = Example(view.id, features, label.word, label.applies)
        self._vocabularies[label.attribute].learn(example)
        self._census.count(LabelRow(view.id, label.attribute, label.word, label.applies))
        self.revision += 1

    def _load(self) -> None:
        self._loaded_version = None
        with self.memory.reading():
            version = self.memory.outside_version()
            labels, relations = self.memory.labels(), self.memory.relations()
            cached = {name: self.memory.features(f.key) for name, f in self.features.items()}
        for name, vocabulary in self._vocabularies.items():
            rows, vectors = [row for row in labels if row.attribute == name], cached[name]
            vectors |= self._measure_stored(name, {row.view_id for row in rows} - vectors.keys())
            related = [relation for relation in relations if relation.attribute == name]
            words = {row.word for row in rows}.union(*((r.word, r.other) for r in related))
            self._spelled[name] = words
            vocabulary.rebuild(
                [
                    Example(row.view_id, vectors[row.view_id], row.word, row.applies)
                    for row in rows
                    if row.view_id in vectors  # Another process may have just forgotten it.
                ],
                [*related, *(Relation(name, *pair, same=True) for pair in variants(words))],
            )
        self._census = Census(labels, relations)
        self._loaded_version = version
        self.revision += 1

    def _measure_stored(self, attribute: str, view_ids: set[str]) -> dict[str, Vector]:
        """For lessons taught with other models, another learner, or an earlier release."""
        feature = self.features[attribute]
        views = filter(None, map(self.memory.view, view_ids))
        vectors = {view.id: feature.extract(view.samples) for view in views}
        if vectors:
            with suppress(Refusal):  # A read-only memory still answers; it just starts slower.
                self.memory.cache_features(feature.key, vectors)
        return vectors
