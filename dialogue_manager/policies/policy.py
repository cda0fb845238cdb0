"""The interface that every dialogue policy has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from colour_learner.values import Belief, Scene
from dialogue_manager.acts import Act


@dataclass(frozen=True)
class Situation:
    """Where the dialogue about one object stands."""

    beliefs: Mapping[str, Belief]
    """For each attribute that is being taught. Words denied for this object are left out."""
    settled: frozenset[str] = frozenset()
    """Attributes that the tutor has told, confirmed or skipped."""
    guesses: Mapping[str, int] = field(default_factory=dict)
    """How many yes/no questions the robot has asked about each attribute."""
    tutor_acts: tuple[Act, ...] = ()
    """The tutor's last turn; empty when the object has just been shown."""
    discussed: frozenset[str] = frozenset()
    """Attributes that either side has mentioned."""
    others: Mapping[str, Mapping[str, Belief]] = field(default_factory=dict)
    """Beliefs about the other settled objects in view, by their ids."""


class Policy(ABC):
    """Decides what the robot asks. The conversation does the listening, storing and phrasing."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    @abstractmethod
    def decide(self, situation: Situation) -> Sequence[Act]:
        """Choose acts from `ask`, `polar`, `do_not_know`, `inform`, `ack` and `listen`, or none.

        A `contrast` act, whose `other` is an object id, asks whether that object shares a word.
        """

    def choose(self, scene: Scene) -> str | None:
        """Pick another object to talk about, once the dialogue about the topic is over."""
        return None

    def begin(self) -> None:  # noqa: B027
        """Prepare for a dialogue about a new object."""

    def observe(self, attribute: str, guessed_right: bool) -> None:  # noqa: B027
        """Learn whether the first guess was right, now that the tutor has settled an attribute."""
