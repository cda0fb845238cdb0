"""Plain values that pass between the components. They mirror the ROS messages."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Box: TypeAlias = tuple[int, int, int, int]
"""x0, y0, x1, y1 in pixels of the upright frame; the far edges are exclusive."""
Vector: TypeAlias = "NDArray[np.float32]"
Point: TypeAlias = tuple[float, float, float]
Quaternion: TypeAlias = tuple[float, float, float, float]
"""x, y, z and w, as in ROS."""
PlaneCoefficients: TypeAlias = tuple[float, float, float, float]

WEBCAM_FRAME = "browser_webcam"
"""The frame id of a scene from the page's webcam, which is nowhere on the robot."""


@dataclass(frozen=True)
class Sample:
    """One crop of an object: all that is ever stored of a frame."""

    png: bytes
    """The crop, with the mask as its alpha channel and black outside it."""
    surroundings: tuple[float, ...]
    """A few colours that sum up the rest of the frame, from which the lighting is estimated."""


@dataclass(frozen=True)
class View:
    """The samples of one settled object, which together count as one example."""

    id: str
    samples: tuple[Sample, ...]
    features: Mapping[str, Vector] = field(default_factory=dict, compare=False)
    """A cache, by each feature's name and version. Whatever is missing comes from the samples."""
    colourless: bool = False
    """The picture shows no colour, as from a monochrome camera."""
    pointed_size: float = 0.0
    """For a thing that the tutor had to point out: its longer side, as a share of the picture's."""
    occluded: bool = field(default=False, compare=False)
    """Another object hides a part of it. This helps to name it, and is not stored."""


@dataclass(frozen=True)
class Guess:
    word: str
    confidence: float


@dataclass(frozen=True)
class Support:
    """How well one word fits one object."""

    confidence: float
    sure: bool
    """Whether the object looks enough like the word's own examples to act on."""
    possible: bool
    """Whether the word may fit at all. If so, the object is a rival to any other that fits."""
    faint: bool = False
    """It is possible only because no other word fits, so it is no rival to a sure object."""


@dataclass(frozen=True)
class Belief:
    """What the robot makes of one attribute of one object."""

    guesses: tuple[Guess, ...] = ()
    """The likeliest words, best first."""
    fits: bool = False
    """Whether the best guess is good enough to give as an answer."""
    novelty: float = 1.0
    """The chance that the right word has not been taught yet."""
    worth: float = 0.0
    """What knowing the right word is expected to gain, in units of tutor cost."""
    sure: bool = False
    """Whether the object looks enough like the best word's own examples to act on."""
    words: Mapping[str, Support] = field(default_factory=dict)
    """For attributes with several words an object: each word that applies, the main one first."""

    @property
    def answer(self) -> Guess | None:
        """The robot's word for it, or None for "I have no word for this"."""
        return self.guesses[0] if self.fits else None

    @property
    def confidence(self) -> float:
        return self.guesses[0].confidence if self.guesses else 0.0


@dataclass(frozen=True, eq=False)
class Surface:
    """The part of an object that the camera sees."""

    box: Box
    mask: NDArray[np.bool_]
    """The size of `box`, at the image's resolution."""
    points: NDArray[np.float32] | None = None
    """One row of x, y and z for each point, in the frame of the object's position."""


@dataclass(frozen=True)
class OrientedBox:
    """A box that stands on the support plane, in the frame of the object's position."""

    centre: Point
    orientation: Quaternion
    """z is the plane's normal, and x is along the box's length."""
    size: Point
    """Length, width and height in metres."""
    yaw: float
    """Radians about the normal, from the frame's x axis to the box's."""


@dataclass(frozen=True)
class SceneObject:
    id: str
    box: Box
    outline: tuple[tuple[int, int], ...] = ()
    view: View | None = None
    """None until the object has settled."""
    position: Point | None = None
    """A point on its visible surface, in metres in the camera's optical frame. Needs depth."""
    size: Point | None = None
    beliefs: Mapping[str, Belief] = field(default_factory=dict)
    """By attribute. Perception leaves it empty; an attribute that cannot be seen is absent."""
    hidden: bool = False
    """It is not in this frame, and is kept for a moment in case it was only covered."""
    clump: bool = False
    """It may be several things."""
    changing: bool = False
    """It is moving, or no longer looks like its view."""
    surface: Surface | None = field(default=None, compare=False)
    oriented_box: OrientedBox | None = None
    """Needs depth and a support plane."""


@dataclass(frozen=True)
class Scene:
    """The objects in one frame, the most prominent first."""

    objects: tuple[SceneObject, ...] = ()
    topic: str | None = None
    """The id of the settled object that is being shown."""
    showing: str = ""
    """Changes when, and only when, a new dialogue should start. For a photo, its id."""
    still: bool = False
    """A photo, which stays in view until something else is shown."""
    width: int = 0
    height: int = 0
    stamp_ns: int = 0
    frame_id: str = ""
    problem: str = ""
    """Why a photo could not be read."""
    needs_models: bool = False
    """The scene is too cluttered for the detector in use, and the pretrained models would help."""
    plane: PlaneCoefficients | None = None
    """The support plane, ax + by + cz + d = 0, whose unit normal (a, b, c) points up."""
    has_camera: bool = False
    """The robot has a camera, even if this scene is of a photo that has replaced it."""
    looking: bool = False
    """The slow detector is at work, so more objects may come."""

    def object(self, object_id: str | None) -> SceneObject | None:
        return next((thing for thing in self.objects if thing.id == object_id), None)


class Extent(StrEnum):
    """How much of an object a colour word is about."""

    MAIN = "main"
    """It replaces the words that the object had."""
    ALSO = "also"
    """Another large area, as white is in "red and white"."""
    LESSER = "lesser"
    """A small part, as blue is in "with a blue lid"."""


@dataclass(frozen=True)
class Label:
    """The tutor's word on an object: it applies, or it does not."""

    attribute: str
    word: str
    applies: bool = True
    extent: Extent = Extent.MAIN


@dataclass(frozen=True)
class Lesson:
    """What one turn taught about one view. It is stored, and undone, as a whole."""

    id: str
    view: View
    labels: tuple[Label, ...]
    tutor: str = ""


@dataclass(frozen=True)
class Relation:
    """`word` is a kind of `other`, or, if `same`, another name for it."""

    attribute: str
    word: str
    other: str
    same: bool = False


@dataclass(frozen=True)
class Word:
    word: str
    attribute: str
    examples: int
    """Views that it was said to apply to. Zero for a word known only through a relation."""


class Operation(StrEnum):
    UNDO = "undo"
    REDO = "redo"
    FORGET = "forget"
    FORGET_ALL = "forget_all"
    FORGET_TUTOR = "forget_tutor"
    FORGET_EXAMPLE = "forget_example"
    FORGET_RELATION = "forget_relation"
    RENAME = "rename"
    MERGE = "merge"
    KIND_OF = "kind_of"
    SAME_AS = "same_as"


@dataclass(frozen=True)
class Edit:
    """A change to the vocabulary. A repeated id changes nothing."""

    id: str
    operation: Operation
    word: str = ""
    other: str = ""
    """The new name, the related word, the example's view id, or the tutor to forget.

    For an undo or a redo: a change's number, or empty for the speaker's own last one.
    """
    attribute: str = ""
    """Empty for whichever attribute the word has."""
    tutor: str = ""
    """Who asks for the edit."""


@dataclass(frozen=True)
class Change:
    """One entry of the memory's history."""

    number: int
    operation: str
    """ "teach", "learn", "import", "restore", or the value of an `Operation`."""
    summary: str
    """A noun phrase, such as: forgetting "red"."""
    word: str = ""
    other: str = ""
    words: tuple[str, ...] = ()
    """Every word that it touched."""
    labels: tuple[Label, ...] = ()
    """The labels, if it was a lesson."""


class Mode(StrEnum):
    """Whether the robot learns, and from whom. The `mode` setting describes each."""

    TEACH = "teach"
    VISITOR = "visitor"
    ANSWER_ONLY = "answer_only"
    PAUSED = "paused"


class FindStatus(StrEnum):
    FOUND = "found"
    AMBIGUOUS = "ambiguous"
    UNSURE = "unsure"
    ABSENT = "absent"
    NOT_UNDERSTOOD = "not_understood"
    UNKNOWN_WORD = "unknown_word"
    NO_FRESH_FRAME = "no_fresh_frame"
    NO_TRANSFORM = "no_transform"


@dataclass(frozen=True)
class Match:
    object: SceneObject
    confidence: float


@dataclass(frozen=True)
class Finding:
    """The answer to a search for a phrase, the best match first."""

    status: FindStatus
    matches: tuple[Match, ...] = ()
    unknown_words: tuple[str, ...] = ()
    stamp_ns: int = 0
    frame_id: str = ""
    reason: str = ""
    """Why the status is `unsure`, `not_understood` or `no_transform`, for a person to read."""
