"""What goes into understanding a turn, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from colour_learner.attributes import DEFAULT_ATTRIBUTES
from colour_learner.values import Extent, Label
from dialogue_manager.acts import Act
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.reference import Reference
from dialogue_manager.language.requests import Request


@dataclass(frozen=True)
class Context:
    """What the tutor's words may be replying to."""

    glossary: Glossary
    unsettled: tuple[str, ...] = ()
    """The attributes being taught that have no word yet for this object."""
    asked: tuple[str, ...] = ()
    proposed: Mapping[str, str] = field(default_factory=dict)
    """By attribute, the words that a yes or a no would be about."""
    told: Mapping[str, str] = field(default_factory=dict)
    """What the tutor's last turn taught, which this one may correct."""
    unplaced: tuple[str, ...] = ()
    """Words whose attributes are in doubt."""
    placing: str | None = None
    """The attribute that the robot has suggested for the first of them."""
    new_word: Label | None = None
    """The word that a spelling would be of."""
    unfinished: str = ""
    """The start of a sentence that the tutor's last turn left unfinished."""
    spoken: bool = False
    """The text came from a speech recogniser."""
    attributes: tuple[str, ...] = DEFAULT_ATTRIBUTES
    """The attributes being learned. Without traits, "shiny" is passed over."""
    noun: str | None = None
    """The object's noun, if it is known."""
    several: bool = False
    """More than one object is in view."""
    last_question: tuple[Act, ...] = ()
    """The tutor's last question, which "and the cone?" asks again."""
    undoable: bool = False
    """The tutor's last turn changed the memory."""
    disputed: bool = False
    """The robot has asked what is wrong with the words in `told`."""


@dataclass(frozen=True)
class TurnPart:
    """What a turn says about one object, or one group of them."""

    acts: tuple[Act, ...] = ()
    reference: Reference | None = None
    """The phrase that picks the object out, or None for the topic."""
    place: Reference | None = None
    """For `verify`: where it is asked to be."""
    request: Request | None = None


@dataclass
class Understanding:
    """The acts in a tutor's turn, and signs of how surely it was meant as teaching."""

    acts: tuple[Act, ...] = ()
    parts: tuple[TurnPart, ...] = ()
    """The same acts, by what they are about."""
    doubtful: set[str] = field(default_factory=set)
    """Words that should not be stored on the strength of this turn alone."""
    extents: dict[str, Extent] = field(default_factory=dict)
    """For each colour that is given beside the main one, how much of the object it covers."""
    clean: bool = True
    """Nothing in it was off the subject."""
    lost: bool = False
    """Some of it was outside the grammar."""
    framed: bool = False
    """It taught in a whole sentence: "it's red" and not just "red"."""
    pointed: bool = False
    """That sentence could only be about the thing shown: "this is red", "the colour is red"."""
    defined: bool = False
    """It gave a word with the name of its attribute."""
    attempted: bool = False
    """It began as teaching does, whatever came of it."""
    firm: bool = False
    """It had a plain yes or no, and not just "okay" or "great"."""
    unfinished: str = ""
    """The words of a last sentence that broke off."""
    continued: bool = False
    """It finished the sentence that the last turn left unfinished."""
