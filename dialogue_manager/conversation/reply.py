"""A turn while it is being put together."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import NAMESPACE_OID, uuid5

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal, Unconfirmed
from colour_learner.values import Label
from dialogue_manager.acts import Act, Command, Utterance
from dialogue_manager.conversation.topic import Check, Floor, Topic
from dialogue_manager.language.generation import RobotLine
from dialogue_manager.language.meaning import Understanding

LEAST_CONFIDENCE = 0.75
"""Speech recognised with less confidence is confirmed before it changes anything."""


@dataclass(frozen=True)
class ParsedUtterance:
    """An utterance with its meaning and the context in which it was said."""

    utterance: Utterance
    meaning: Understanding
    floor: Floor
    """The robot's questions and statements that it answers."""
    onset: float
    confirmed: bool = False
    """The robot has asked whether it was meant, and got a yes."""

    @property
    def unclear(self) -> bool:
        """Whether the recogniser's confidence was low, or NaN."""
        return not self.utterance.confidence >= LEAST_CONFIDENCE

    @property
    def trusted(self) -> bool:
        """Whether it may edit the memory or move an arm without being confirmed."""
        return self.confirmed or (self.utterance.addressed and not self.unclear)

    def id_for(self, *about: object) -> str:
        """Make a lesson or edit id that is the same at each delivery, so that it acts only once."""
        return str(uuid5(NAMESPACE_OID, ascii((self.utterance.id, self.utterance.text, about))))


@dataclass
class Reply:
    """Collects what the robot says and does in one turn."""

    lines: list[RobotLine] = field(default_factory=list)
    heard: tuple[Act, ...] = ()
    object_id: str = ""
    confidences: Mapping[str, float] = field(default_factory=dict)
    guessed_right: dict[str, bool] = field(default_factory=dict)
    cost: float = 0.0
    error: str = ""
    checks: dict[str, Check] = field(default_factory=dict)
    """By attribute, the labels that are held back until the tutor confirms them."""
    unplaced: tuple[str, ...] = ()
    """New words whose attribute is not known yet."""
    told: dict[str, str] = field(default_factory=dict)
    """By attribute, the main word that this turn taught."""
    retracted: set[str] = field(default_factory=set)
    """Attributes for which the tutor has denied a word that either of them had stated."""
    changed_memory: bool = False
    collect_views_for: Label | None = None
    """The individual whose other sides the robot has offered to learn."""
    command: Command | None = None

    def attend(self, topic: Topic | None) -> None:
        """Record which object the turn is about, and the robot's confidences about it."""
        if topic:
            self.object_id = topic.id
            self.confidences = {
                name: belief.confidence
                for name, belief in topic.beliefs.items()
                if ATTRIBUTES[name].asked or belief.guesses
            }

    def say(self, line: RobotLine) -> None:
        if line not in self.lines:
            self.lines.append(line)

    def decline(self, line: RobotLine, reason: str) -> None:
        self.say(line)
        self.error = reason

    def refuse(self, phrase: str, refusal: Refusal) -> None:
        phrase = "unconfirmed" if isinstance(refusal, Unconfirmed) else phrase
        reason = str(refusal) or "it failed"
        self.decline(RobotLine(phrase, detail=reason), reason)
