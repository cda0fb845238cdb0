"""What anyone may ask of the concept learner, in this process or behind the `inspect` service."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal
from colour_learner.values import View, Word
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.knowledge.colour_map import PaintedObject, paints

NEAREST = 4
"""How many of the most similar examples the page shows."""
PICTURES_ON_A_CARD = 4

Json = dict[str, Any]


def dispatch(handlers: Mapping[str, Callable[..., Any]], question: str, arguments: Json) -> Any:
    if question not in handlers:
        raise Refusal(f"the concept learner has no answer to {question!r} here")
    return handlers[question](**arguments)


class Inspector:
    """The handlers of the `inspect` service, which change nothing and give no picture."""

    def __init__(self, learner: ConceptLearner) -> None:
        self._learner = learner
        self._painted: tuple[str, PaintedObject] | None = None
        self.handlers: Mapping[str, Callable[..., Any]] = {
            "vocabulary": self.vocabulary,
            "examples": self.examples,
            "nearest": self.nearest,
            "colour_row": self.colour_row,
        }

    def vocabulary(self) -> Json:
        """List every word with its pictures, denials and relations, and the learner's state."""
        learner = self._learner
        learner.refresh()
        relations = learner.word_index.relations

        def card(word: Word) -> Json:
            return asdict(word) | {
                "pictures": self.examples(word.attribute, word.word)[:PICTURES_ON_A_CARD],
                "denials": len(learner.word_index.denials(word.attribute, word.word)),
                "relations": [
                    {"other": relation.other, "same": relation.same}
                    for relation in relations
                    if (relation.attribute, relation.word) == (word.attribute, word.word)
                ],
            }

        return {
            "words": [card(word) for word in learner.words()],
            "attributes": list(learner.features),
            "asked": [name for name in learner.features if ATTRIBUTES[name].asked],
            "mode": learner.mode.value,
            "kept": learner.memory.path is not None,
            "revision": learner.revision,
            "measuring": [job.done, job.total] if (job := learner.remeasuring).busy else None,
        }

    def examples(self, attribute: str, word: str, denied: bool = False) -> list[str]:
        """List the ids of the views that a word applies to, or was denied of, newest first."""
        word_index = self._learner.word_index
        return list(
            reversed((word_index.denials if denied else word_index.examples)(attribute, word))
        )

    def nearest(self, view_id: str) -> Json:
        """List, by attribute, the examples most like something in view, the nearest first."""
        view = view_in_sight(self._learner, view_id)
        if view is None:
            return {}
        return {name: self._nearest(name, view) for name in self._learner.visible_attributes(view)}

    def colour_row(self, row: int) -> list[Json]:
        """Give each cell's colour in a row of the colour map, with the robot's
        word for it or None.
        """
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

    def _taught(self, attribute: str) -> dict[str, list[str]]:
        """Map each example to the words that apply to it."""
        taught: dict[str, list[str]] = {}
        for known in self._learner.words():
            if known.attribute == attribute:
                for view_id in self._learner.examples(attribute, known.word):
                    taught.setdefault(view_id, []).append(known.word)
        return taught

    def _nearest(self, attribute: str, view: View) -> list[Json]:
        key = self._learner.features[attribute].key
        taught, vectors = self._taught(attribute), self._learner.vectors[key]
        ids = [view_id for view_id in taught if view_id in vectors]
        if not ids:
            return []
        offsets = np.array([vectors[view_id] for view_id in ids]) - view.features[key]
        distances = np.linalg.norm(offsets, axis=1)
        return [
            {"view": ids[at], "words": taught[ids[at]], "distance": float(distances[at])}
            for at in np.argsort(distances, kind="stable")[:NEAREST]
        ]

    def _painted_object(self) -> PaintedObject | None:
        """Pick the example to repaint.

        It stays the same, so that the map moves only by learning.
        """
        taught = self._taught("colour") if "colour" in self._learner.features else {}
        if not taught:
            self._painted = None
        elif self._painted is None or self._painted[0] not in taught:
            view_id = next(iter(taught))
            feature = self._learner.features["colour"]
            view = self._learner.memory.view(view_id)
            self._painted = (view_id, PaintedObject(view.samples[0], feature)) if view else None
        return self._painted[1] if self._painted else None


def view_in_sight(learner: ConceptLearner, view_id: str) -> View | None:
    things = learner.scene.objects if learner.scene else ()
    return next((thing.view for thing in things if thing.view and thing.view.id == view_id), None)
