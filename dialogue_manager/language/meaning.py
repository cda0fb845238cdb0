"""What goes into understanding a turn, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from colour_learner.values import Label
from dialogue_manager.acts import Act
from dialogue_manager.language.glossary import Glossary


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
    spoken: bool = False


@dataclass
class Understanding:
    acts: tuple[Act, ...] = ()
    doubtful: set[str] = field(default_factory=set)
    """Words that should not be stored on the strength of this turn alone."""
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
    referent: Label | None = None
    """The word by which the tutor picked out the object: "the cube is red"."""
    unfinished: str = ""
