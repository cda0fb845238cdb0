"""Dialogue acts, and the utterances and turns that carry them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

OPEN_QUESTIONS = ("ask", "do_not_know", "help_request")
"""The robot's ways of asking to be told a word."""
QUESTIONS = (*OPEN_QUESTIONS, "polar", "clarify_request")
STATEMENTS = ("inform", "describe")
VERDICTS = ("ack", "reject")


@dataclass(frozen=True)
class Act:
    """One move about at most one attribute, such as `Act("polar", "shape", "cube")`."""

    act: str
    attribute: str | None = None
    word: str | None = None
    other: str | None = None
    """A second argument: the new name, the broader word, or the place of the object meant."""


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
