"""Dialogue acts, and the utterances and turns that carry them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from colour_learner.values import Match


class ActType(StrEnum):
    """The kinds of dialogue act. The values are what JSON and ROS messages carry.

    docs/talking.md says what each one means.
    """

    # Teaching, and asking to be taught.
    INFORM = auto()
    DESCRIBE = auto()
    CLARIFY = auto()
    ACK = auto()
    REJECT = auto()
    ASK = auto()
    POLAR = auto()
    DO_NOT_KNOW = auto()
    HELP_REQUEST = auto()
    CLARIFY_REQUEST = auto()
    MORE_SIDES = auto()
    # About the scene.
    FOCUS = auto()
    FIND = auto()
    VERIFY = auto()
    HOW_MANY = auto()
    CHECK_ALL = auto()
    LIST_OBJECTS = auto()
    POINT = auto()
    AMBIGUOUS = auto()
    WHICH = auto()
    UNSURE = auto()
    ABSENT = auto()
    UNKNOWN_WORD = auto()
    NO_SUCH_OBJECT = auto()
    IGNORE = auto()
    SPLIT = auto()
    # For an arm.
    COMMAND = auto()
    REFRAIN = auto()
    STOP = auto()
    NOT_LIVE = auto()
    # About the words.
    LIST_WORDS = auto()
    UNDO = auto()
    REDO = auto()
    FORGET = auto()
    FORGET_ALL = auto()
    RENAME = auto()
    MERGE = auto()
    KIND_OF = auto()
    SAME_AS = auto()
    CONFIRM = auto()
    UNCHANGED = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    # Steering the talk.
    SKIP = auto()
    NEXT = auto()
    CANCEL = auto()
    REPEAT = auto()
    RETRY = auto()
    CHECK = auto()
    HELP = auto()
    LISTEN = auto()
    WAIT = auto()
    GREET = auto()
    THANK = auto()
    GOODBYE = auto()
    CHAT = auto()
    LAPSE = auto()
    # Why the robot did nothing.
    NOT_UNDERSTOOD = auto()
    NOTHING_ASKED = auto()
    NOTHING_IN_VIEW = auto()
    CANNOT_SEE = auto()
    NO_ANSWER = auto()
    NOT_LEARNING = auto()
    NOT_TAUGHT = auto()
    NOT_STORED = auto()
    REFUSE = auto()
    UNCONFIRMED = auto()


OPEN_QUESTIONS = (ActType.ASK, ActType.DO_NOT_KNOW, ActType.HELP_REQUEST)
"""The robot's ways of asking to be told a word."""
QUESTIONS = (*OPEN_QUESTIONS, ActType.POLAR, ActType.CLARIFY_REQUEST)
STATEMENTS = (ActType.INFORM, ActType.DESCRIBE)
VERDICTS = (ActType.ACK, ActType.REJECT)


@dataclass(frozen=True)
class Act:
    """One move about at most one attribute, such as `Act(ActType.POLAR, "shape", "cube")`."""

    act: ActType | str
    """`ActType` is a string enum, so a policy may also write "polar"."""
    attribute: str | None = None
    word: str | None = None
    other: str | None = None
    """A second argument: the new name, the broader word, or the phrase for the object meant."""


class Verb(StrEnum):
    """What a request asks for. All but the first two go to an arm."""

    SEARCH = auto()
    CHECK = auto()
    """A search that is put as a yes/no question."""
    PICK = auto()
    BRING = auto()
    PUT = auto()
    MOVE = auto()
    PUSH = auto()
    TOUCH = auto()
    STOP = auto()


SEARCHES = (Verb.SEARCH, Verb.CHECK)


@dataclass(frozen=True)
class Command:
    """An order for an arm, about objects that were found in a live camera's image."""

    verb: Verb
    match: Match | None = None
    """None for `STOP`."""
    destination: str = ""
    """As it was said: "into the bowl", "to me"."""
    landmark: Match | None = None
    """The object that the destination names, if any."""
    stamp_ns: int = 0
    frame_id: str = ""


@dataclass(frozen=True)
class Utterance:
    """Something that the tutor said or typed."""

    id: str
    text: str
    onset: float | None = None
    """When the tutor began, in seconds on the conversation's clock. None for just now."""
    confidence: float = 1.0
    tutor: str = ""
    spoken: bool = False
    """It came through a recogniser, so its spelling is a guess."""
    addressed: bool = True
    """False for an open microphone, which also hears talk that is not meant for the robot."""
    sounds_like: Mapping[str, str] = field(default_factory=dict)
    """For a new word in the text, a known word that it may be."""


@dataclass(frozen=True)
class Turn:
    """The robot's one reply to a show or an utterance. It may be silent."""

    input_id: str
    heard: tuple[Act, ...] = ()
    acts: tuple[Act, ...] = ()
    text: str = ""
    tutor_text: str = ""
    """The utterance that this answers; empty for a show."""
    object_id: str = ""
    confidences: Mapping[str, float] = field(default_factory=dict)
    """By attribute, in the best guess about the object before this turn taught anything."""
    guessed_right: Mapping[str, bool] = field(default_factory=dict)
    """For each attribute that this turn settled, whether the robot's guess had been right."""
    cost: float = 0.0
    """The tutor's effort in this turn."""
    error: str = ""
    """Why the input was refused, or why what it taught was not stored."""
    command: Command | None = None
