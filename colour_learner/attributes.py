"""The attributes that words can name: their place in a sentence, and how they are learned.

`vision/features/registry.py` says how a feature is found from its name.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from colour_learner.errors import Refusal
from colour_learner.values import View


class Role(StrEnum):
    """Where an attribute's words stand in a noun phrase."""

    ADJECTIVE = "adjective"
    NOUN = "noun"
    NAME = "name"


class Count(StrEnum):
    """How many of an attribute's words one object has."""

    ONE = "one"
    PER_AREA = "per_area"
    """One for each large area of it."""
    ANY = "any"
    """Each word is a yes or a no of its own."""
    AT_MOST_ONE = "at_most_one"


@dataclass(frozen=True)
class Attribute:
    feature: str
    """The feature that the default learner reads: a short name, or `module:factory`."""
    role: Role = Role.ADJECTIVE
    count: Count = Count.ONE
    asked: bool = True
    """Whether the robot asks for the word. If not, it only checks words with few examples."""
    paper_feature: str | None = None
    """What the 2017 paper's classifiers read, if the paper has this attribute."""
    model_feature: str | None = None
    """Replaces `feature` once `model` is installed."""
    model: str = ""
    """The pretrained model's folder."""
    needs_colour: bool = False
    """Whether a monochrome picture hides it."""
    cues: tuple[str, ...] = ()
    """Further features, which are measured only when a word needs them."""

    @property
    def several(self) -> bool:
        """Whether one object can have more than one of its words."""
        return self.count in (Count.PER_AREA, Count.ANY)


_SHAPE_BASED = Attribute("shape", model_feature="embedding", model="dinov2")
_PRINT_FEATURES = ("palette", "keypoints")

ATTRIBUTES = {
    "colour": Attribute(
        "colour", count=Count.PER_AREA, paper_feature="hsv", needs_colour=True, cues=("areas",)
    ),
    "shape": replace(_SHAPE_BASED, role=Role.NOUN, paper_feature="phow", cues=_PRINT_FEATURES),
    "trait": replace(_SHAPE_BASED, count=Count.ANY, asked=False, cues=("texture", "colour")),
    "individual": replace(
        _SHAPE_BASED, role=Role.NAME, count=Count.AT_MOST_ONE, asked=False, cues=_PRINT_FEATURES
    ),
}
DEFAULT_ATTRIBUTES = ("colour", "shape", "trait", "individual")
"""What the robot learns unless its `attributes` setting says otherwise."""
AND = " and "
"""Between an object's several words, where they are given as one string."""


def attribute_named(name: str) -> Attribute:
    if name not in ATTRIBUTES:
        raise Refusal(f"unknown attribute {name!r}; choose from {', '.join(ATTRIBUTES)}")
    return ATTRIBUTES[name]


def is_asked(attribute: str) -> bool:
    """Tell whether the robot may ask for an attribute's word, and not just check a guess."""
    return attribute not in ATTRIBUTES or ATTRIBUTES[attribute].asked


def visible_attributes(names: Iterable[str], view: View) -> list[str]:
    """Keep the attributes that a view can show. A monochrome camera shows no colour."""
    return [name for name in names if not (view.colourless and ATTRIBUTES[name].needs_colour)]


def words_in(attribute: str, truth: str) -> list[str]:
    """Split a true label such as "red and white" into its words, the main one first."""
    several = attribute in ATTRIBUTES and ATTRIBUTES[attribute].several
    return list(filter(None, truth.split(AND) if several else [truth]))
