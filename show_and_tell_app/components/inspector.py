"""What the page needs of the concept learner, in this process or behind the `inspect` service."""

import io
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any

import numpy as np

from colour_learner.errors import Refusal
from colour_learner.memory.exchange import write_export
from colour_learner.memory.records import Record
from colour_learner.memory.transcript import Line, append_lines, clear_transcript, read_lines
from colour_learner.values import Mode, Sample, Vector, View, Word
from show_and_tell_app.components.colour_map import PaintedObject, paints
from show_and_tell_app.components.concept_learner import ConceptLearner

NEAREST = 4
PICTURES_ON_A_CARD = 4
_EXPORTED_AT_ONCE = 10

Json = dict[str, Any]


class Inspector:
    """Arguments and answers are JSON values. Long work comes in steps, so lessons fit between."""

    def __init__(self, learner: ConceptLearner) -> None:
        self._learner = learner
        self._vectors: dict[str, tuple[int, dict[str, Vector]]] = {}
        self._painted: tuple[str, PaintedObject] | None = None
        self._export: tuple[str, Iterator[Record]] = ("", iter(()))
        self._import: tuple[str, list[Record]] = ("", [])

    def answer(self, question: str, arguments: Json) -> Any:
        if question.startswith("_") or question == "answer" or question not in vars(Inspector):
            raise Refusal(f"the concept learner has no answer to {question!r}")
        return getattr(self, question)(**arguments)

    def vocabulary(self) -> Json:
        learner = self._learner
        learner.refresh()
        relations = learner.memory.relations()

        def card(word: Word) -> Json:
            return asdict(word) | {
                "pictures": self.examples(word.attribute, word.word)[:PICTURES_ON_A_CARD],
                "relations": [
                    {"other": relation.other, "same": relation.same}
                    for relation in relations
                    if (relation.attribute, relation.word) == (word.attribute, word.word)
                ],
            }

        return {
            "words": [card(word) for word in learner.words()],
            "attributes": list(learner.features),
            "mode": learner.mode.value,
            "kept": learner.memory.path is not None,
            "revision": learner.revision,
        }

    def examples(self, attribute: str, word: str) -> list[str]:
        """View ids, newest first."""
        return list(reversed(self._learner.examples(attribute, word)))

    def picture(self, view_id: str) -> str:
        """The PNG, in base 64, of an example or of something in view."""
        return b64encode(self._sample(view_id).png).decode()

    def nearest(self, view_id: str) -> Json:
        """By attribute, the examples that are most like something in view, the nearest first."""
        view = self._in_view(view_id)
        if view is None:
            return {}
        return {name: self._nearest(name, view) for name in self._learner.visible_attributes(view)}

    def colour_row(self, row: int) -> list[Json]:
        """Each cell's paint, and the robot's word for it or None."""
        features = self._painted_object()
        answers = [
            self._learner.meanings.believe_about("colour", vector).answer
            for vector in (features.row(row) if features else [])
        ] or [None] * len(paints(row))
        return [
            {
                "paint": "#" + bytes(round(255 * level) for level in paint).hex(),
                "word": answer and answer.word,
                "confidence": answer and float(answer.confidence),
            }
            for paint, answer in zip(paints(row), answers, strict=True)
        ]

    def export_part(self, job: str, first: bool) -> str:
        """A small export of the next few lessons; an empty string after the last."""
        if first:
            self._export = job, self._learner.memory.records()
        _check_job(self._export[0], job, "export")
        file = io.BytesIO()
        count = write_export(islice(self._export[1], _EXPORTED_AT_ONCE), file)
        return file.getvalue().decode() if count else ""

    def import_part(self, job: str, first: bool, part: str, name: str) -> None:
        """Measure a small export's lessons, and hold them until `finish_import`."""
        if first:
            self._import = job, []
        _check_job(self._import[0], job, "import")
        self._import[1].extend(self._learner.read_import(io.BytesIO(part.encode()), name))

    def finish_import(self, job: str) -> int:
        """Store all of them or none, and count those that were new."""
        _check_job(self._import[0], job, "import")
        records, self._import = self._import[1], ("", [])
        return self._learner.merge(records)

    def transcript(self, edition: str, start: int) -> Json:
        edition, lines = read_lines(self._learner.memory, edition, start)
        return {"edition": edition, "lines": [asdict(line) for line in lines]}

    def record(self, lines: list[Json], forgotten: list[str]) -> None:
        if self._learner.mode not in (Mode.TEACH, Mode.VISITOR):
            raise Refusal(f"the robot is in {self._learner.mode} mode, so it stores nothing")
        gone = set(forgotten) - {known.word for known in self._learner.words()}
        append_lines(self._learner.memory, [Line(**line) for line in lines], gone)

    def clear_transcript(self) -> None:
        if self._learner.mode is not Mode.TEACH:
            raise Refusal(f"the transcript cannot be cleared in {self._learner.mode} mode")
        clear_transcript(self._learner.memory)

    def _in_view(self, view_id: str) -> View | None:
        things = self._learner.scene.objects if self._learner.scene else ()
        return next((t.view for t in things if t.view and t.view.id == view_id), None)

    def _sample(self, view_id: str) -> Sample:
        view = self._in_view(view_id) or self._learner.memory.view(view_id)
        if view is None or not view.samples:
            raise Refusal("the robot no longer has that picture")
        return view.samples[0]

    def _taught(self, attribute: str) -> dict[str, list[str]]:
        """The words that apply to each example."""
        taught: dict[str, list[str]] = {}
        for known in self._learner.words():
            if known.attribute == attribute:
                for view_id in self._learner.examples(attribute, known.word):
                    taught.setdefault(view_id, []).append(known.word)
        return taught

    def _nearest(self, attribute: str, view: View) -> list[Json]:
        key, revision = self._learner.features[attribute].key, self._learner.revision
        if self._vectors.get(key, (None,))[0] != revision:
            self._vectors[key] = revision, self._learner.memory.features(key)
        taught, vectors = self._taught(attribute), self._vectors[key][1]
        ids = [view_id for view_id in taught if view_id in vectors and view_id != view.id]
        if not ids:
            return []
        offsets = np.array([vectors[view_id] for view_id in ids]) - view.features[key]
        distances = np.linalg.norm(offsets, axis=1)
        return [
            {"view": ids[at], "words": taught[ids[at]], "distance": float(distances[at])}
            for at in np.argsort(distances, kind="stable")[:NEAREST]
        ]

    def _painted_object(self) -> PaintedObject | None:
        """The same example for as long as it is known, so that the map moves only by learning."""
        taught = self._taught("colour") if "colour" in self._learner.features else {}
        if not taught:
            self._painted = None
        elif self._painted is None or self._painted[0] not in taught:
            view_id = next(iter(taught))
            feature = self._learner.features["colour"]
            self._painted = view_id, PaintedObject(self._sample(view_id), feature)
        return self._painted[1] if self._painted else None


def _check_job(running: str, job: str, kind: str) -> None:
    if running != job:
        raise Refusal(f"the {kind} was cut short by another, or by a restart; try it again")
