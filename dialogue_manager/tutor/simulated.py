"""A tutor for lessons with no person. It knows each object's words and reads only sentences."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from dialogue_manager.language.read_back import read_back
from dialogue_manager.language.spelling import normalise_word
from dialogue_manager.tutor.strict import answer_strictly

TURNS_PER_OBJECT = 12
"""After this many the tutor moves on, so that no policy can hold a lesson up for ever."""


class SimulatedTutor:
    def __init__(
        self,
        style: str = "strict",
        seed: int = 0,
        disfluency: float = 0.0,
        wrong_labels: float = 0.0,
        silence: float = 0.0,
        words: Mapping[str, Sequence[str]] | None = None,
        corpus: Path | None = None,
    ) -> None:
        self.cost = 0.0
        self._random = Random(seed)
        self._wrong_labels = wrong_labels
        self._silence = silence
        self._words = words or {}
        self._truth: dict[str, str] = {}
        self._turns = 0

    def show(self, truth: Mapping[str, str]) -> None:
        self._turns = 0
        self._truth = {}
        for attribute, word in truth.items():
            others = [other for other in self._words.get(attribute, ()) if other != word]
            if others and self._random.random() < self._wrong_labels:
                word = self._random.choice(others)
            self._truth[attribute] = normalise_word(word)

    def reply(self, robot_text: str) -> str | None:
        self._turns += 1
        if self._turns > TURNS_PER_OBJECT or self._random.random() < self._silence:
            return None
        text, cost = answer_strictly(read_back(robot_text), self._truth)
        self.cost += cost
        return text or None
