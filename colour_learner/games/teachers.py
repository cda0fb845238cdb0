"""Teachers, each with the colours that it can be asked about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.spatial import KDTree

from colour_learner.concepts.conceptual_space import Floats, Integers
from colour_learner.games.naming import Naming

FOCAL_COLOURS = {
    "black": (0, 0, 0),
    "white": (255, 255, 255),
    "red": (255, 0, 0),
    "green": (0, 255, 0),
    "yellow": (255, 255, 0),
    "blue": (0, 0, 255),
    "brown": (150, 75, 0),
    "purple": (128, 0, 128),
    "pink": (255, 192, 203),
    "orange": (255, 165, 0),
    "grey": (128, 128, 128),
}
"""In sRGB. The paper lists none, but the distances that it quotes are those of pure primaries."""
STIMULI = 25_000
CARELESS_SLIPS = 0.1
"""The share of its answers in which the careless teacher says another word."""


@dataclass(frozen=True, eq=False)
class Teacher:
    """A way of naming colours, and the colours on which it is played and tested."""

    name: str
    words: Sequence[str]
    naming: Naming
    stimuli: Floats
    """The L*a*b* colours from which contexts and tests are drawn."""

    @cached_property
    def stimulus_points(self) -> Integers:
        return self._points_of(self.stimuli)

    def right_answers(self, colours: Floats) -> Integers:
        return self.naming.usual[self._points_of(colours)]

    def _points_of(self, colours: Floats) -> Integers:
        return KDTree(self.naming.points).query(colours)[1].astype(np.int64)

    def prototypes(self) -> list[tuple[Floats, int]]:
        """List the centroid of the points of each word that is the usual one somewhere."""
        points, usual = self.naming.points, self.naming.usual
        return [(points[usual == word].mean(axis=0), int(word)) for word in np.unique(usual)]


def teacher_from_counts(
    name: str, words: Sequence[str], points: Floats, counts: Floats, stimuli: Floats
) -> Teacher:
    """Make a teacher from how often each point (a row) is given each word (a column)."""
    running = counts.cumsum(axis=1)
    naming = Naming(points, counts.argmax(axis=1), running / running[:, -1:])
    return Teacher(name, words, naming, stimuli)


def basic_teacher() -> Teacher:
    """Make the paper's teacher, with the 11 basic English terms."""
    return _focal_teacher("basic terms", slips=0.0)


def careless_teacher() -> Teacher:
    """Make the paper's teacher, but one that now and then says another word at random."""
    return _focal_teacher("careless", CARELESS_SLIPS)


def _focal_teacher(name: str, slips: float) -> Teacher:
    words = len(FOCAL_COLOURS)
    chances = np.where(np.eye(words), 1 - slips, slips / (words - 1))
    points = lab_of(np.array(list(FOCAL_COLOURS.values())) / 255)
    return teacher_from_counts(name, list(FOCAL_COLOURS), points, chances, lab_of(rgb_stimuli()))


def rgb_stimuli() -> Floats:
    """Draw the paper's data set: pixels uniform in RGB, the same in every study."""
    return np.random.default_rng(0).random((STIMULI, 3))


def lab_of(rgb: Floats) -> Floats:
    """Convert rows of sRGB from 0 to 1 to L*a*b* with a D65 white."""
    return cv2.cvtColor(rgb[None].astype(np.float32), cv2.COLOR_RGB2Lab)[0].astype(np.float64)
