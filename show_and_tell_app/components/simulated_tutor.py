"""A whole lesson by the simulated tutor, and then a test, driven by the robot's turns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from colour_learner.attributes import words_in
from colour_learner.values import Belief, Scene
from dialogue_manager.acts import Turn
from dialogue_manager.tutor.simulated import SimulatedTutor
from show_and_tell_app.components.settings import LessonSettings

Thing = TypeVar("Thing")


@dataclass(frozen=True)
class Exhibit(Generic[Thing]):
    """Something to show, and the words for it, which only the tutor knows."""

    thing: Thing
    truth: Mapping[str, str]


@dataclass(frozen=True)
class Syllabus(Generic[Thing]):
    """What is shown in the lesson and in the test."""

    lesson: Iterable[Exhibit[Thing]]
    test: Iterable[Exhibit[Thing]]
    words: Mapping[str, Sequence[str]]
    """By attribute, the words from which a careless tutor picks its wrong ones."""


class SimulatedLesson(Generic[Thing]):
    """Each step gives the tutor's next move: an exhibit, a sentence, or None at the end."""

    def __init__(
        self, settings: LessonSettings, syllabus: Syllabus[Thing], report: Callable[[str], None]
    ) -> None:
        self._tutor = SimulatedTutor(
            style="natural" if settings.style == "natural" else "strict",
            seed=settings.seed,
            disfluency=settings.disfluency,
            wrong_labels=settings.wrong_labels,
            silence=settings.silence,
            words=syllabus.words,
        )
        self._lesson: Iterator[Exhibit[Thing]] = islice(syllabus.lesson, settings.objects)
        self._test: Iterator[Exhibit[Thing]] = islice(syllabus.test, settings.tests)
        self._report = report
        self._shown = 0
        self._tested = 0
        self._under_test: Exhibit[Thing] | None = None
        self._marks: list[bool] = []

    @property
    def accuracy(self) -> float:
        return sum(self._marks) / max(1, len(self._marks))

    @property
    def cost(self) -> float:
        return self._tutor.cost

    @property
    def testing(self) -> bool:
        return self._under_test is not None

    def next_exhibit(self) -> Exhibit[Thing] | None:
        if exhibit := next(self._lesson, None):
            self._shown += 1
            self._tutor.show(exhibit.truth)
            return exhibit
        self._under_test = next(self._test, None)
        if self._under_test:
            self._tested += 1
        else:
            self._report(f"Accuracy: {self.accuracy:.3f} on {self._tested} new objects")
            self._report(f"Tutor cost: {self.cost:g} for a lesson of {self._shown} objects")
        return self._under_test

    def follow(self, turn: Turn, scene: Scene) -> Exhibit[Thing] | str | None:
        """Choose the next move, given the turn that answers the last one and the last exhibit's
        scene.
        """
        if self._under_test:
            self._mark(scene, self._under_test.truth)
            return self.next_exhibit()
        if turn.text and not turn.tutor_text:
            self._report(f"[object {self._shown}]")
        if turn.text:
            self._report(f"  Robot: {turn.text}")
        reply = self._tutor.reply(turn.text)
        if not reply:
            return self.next_exhibit()
        self._report(f"  Tutor: {reply}")
        return reply

    def _mark(self, scene: Scene, truth: Mapping[str, str]) -> None:
        """Score the robot's words for a test object against the truth."""
        topic = scene.object(scene.topic)
        for attribute, word in truth.items():
            belief = topic.beliefs.get(attribute, Belief()) if topic else Belief()
            said = {*belief.words, *([belief.answer.word] if belief.answer else [])}
            self._marks.append(said in ({word}, set(words_in(attribute, word))))
