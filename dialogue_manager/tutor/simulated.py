"""A tutor for lessons with no person. It knows each object's words and reads only sentences."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from colour_learner.attributes import is_asked
from colour_learner.errors import Refusal
from dialogue_manager.language.read_back import read_back
from dialogue_manager.language.spelling import normalise_word
from dialogue_manager.tutor.natural import NaturalTutor
from dialogue_manager.tutor.phrasing import stumble
from dialogue_manager.tutor.strict import answer_strictly, volunteer

STYLES = ("strict", "natural")
TURNS_PER_OBJECT = 12
"""After this many the tutor moves on, so that no policy can hold a lesson up for ever."""


class SimulatedTutor:
    """Answers the robot's sentences from an object's true words, with optional mistakes.

    `disfluency` and `silence` are chances per turn, and `wrong_labels` per object and attribute.
    Wrong labels and slips of the tongue are drawn from `words`.
    """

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
        if style not in STYLES:
            raise Refusal(f"there is no tutor style {style!r}; use {' or '.join(STYLES)}")
        if not all(0 <= chance <= 1 for chance in (disfluency, wrong_labels, silence)):
            raise Refusal("disfluency, wrong labels and silence are chances from 0 to 1")
        if corpus and style == "strict":
            raise Refusal("only the natural tutor uses a corpus")
        self.cost = 0.0
        """The effort so far, in the 2017 paper's units."""
        self._disfluency = disfluency
        self._wrong_labels = wrong_labels
        self._silence = silence
        self._words = {
            attribute: sorted(set(map(normalise_word, known)))
            for attribute, known in (words or {}).items()
        }
        # Separate generators, so that with one seed every policy meets the same mistakes.
        self._mistakes = Random(f"mistakes {seed}")
        self._talk = Random(f"talk {seed}")
        self._natural = NaturalTutor(self._talk, corpus) if style == "natural" else None
        self._truth: dict[str, str] = {}
        self._turns = 0

    def show(self, truth: Mapping[str, str]) -> None:
        """Start on a new object with these true words."""
        self._turns = 0
        self._truth = {name: self._believed(name, normalise_word(truth[name])) for name in truth}
        if self._natural:
            self._natural.begin()

    def reply(self, robot_text: str) -> str | None:
        """Answer the robot's turn, or return None if there is no more to say about this object."""
        self._turns += 1
        if self._turns > TURNS_PER_OBJECT or self._talk.random() < self._silence:
            return None
        acts = read_back(robot_text)
        if self._natural:
            # Its corpus has only colours and shapes. For the rest it is strict.
            rest = [act for act in acts if act.attribute and not is_asked(act.attribute)]
            truth = {name: word for name, word in self._truth.items() if is_asked(name)}
            usual = [act for act in acts if act not in rest]
            replies = [
                self._natural.answer(robot_text, usual, truth),
                answer_strictly(rest, self._truth),
            ]
        else:
            replies = [answer_strictly(acts, self._truth)]
        if self._turns == 1:
            replies.append(volunteer(acts, self._truth))
        text = " ".join(text for text, _ in replies if text)
        self.cost += sum(cost for _, cost in replies)
        if text and self._talk.random() < self._disfluency:
            return stumble(text, self._truth, self._words, self._talk)
        return text or None

    def _believed(self, attribute: str, word: str) -> str:
        """Return the word that the tutor takes to be true, which by chance is a wrong one."""
        others = [other for other in self._words.get(attribute, ()) if other != word]
        mistaken = others and self._mistakes.random() < self._wrong_labels
        return self._mistakes.choice(others) if mistaken else word
