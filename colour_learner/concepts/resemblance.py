"""Whether a thing looks enough like a word's own examples to act on, or should be checked.

Distances are plain squared ones. Every feature is scaled so that they mean about the same.
"""

from dataclasses import dataclass

REACH = 1.55
"""Things that need another word seldom come nearer than this to a word with many examples."""
LEAD_WEIGHT, FULL_LEAD = 0.5, 1.35
"""The reach shrinks where another word is nearly as near: by this much for each unit of lead
that is lacking. A thing that lies between two words is often of a third kind."""
YOUNG_REACH = 0.35
"""Added over the count of examples, as a few leave wider gaps."""
FIRST_REACH = 1.32
"""The reach of a word with one or two examples, which say little of how its things vary."""
CLEAR_RATIO = 0.28
CLEAR_MARGIN = 0.5
"""A word clearly beats its rival at this share of the rival's distance, or this much nearer."""
SAME_LOOK = 0.02
"""Two looks at one thing that has not moved lie closer than this."""
ALIKE = 2.0
"""An example this near vouches for a thing."""
ANOTHER_KIND = 4.3
"""An example this far off is as unlike the thing as those of other words are."""


@dataclass(frozen=True)
class Resemblance:
    nearest: float
    """The distance to the word's nearest example."""
    farthest: float
    centroid: float
    rival: float
    """The distance to the nearest example of any other word."""
    alike: int
    """How many of the word's examples vouch for the thing."""
    examples: int

    @property
    def distance(self) -> float:
        """A geometric mean, so that an odd example still makes its own look-alikes familiar."""
        return float((self.nearest * self.centroid) ** 0.5)

    @property
    def leeway(self) -> float:
        """How much farther from the word it could be and still be familiar."""
        lacking = FULL_LEAD - min(self.rival - self.nearest, FULL_LEAD)
        reach = REACH + YOUNG_REACH / self.examples if self.examples > 2 else FIRST_REACH
        return reach - LEAD_WEIGHT * lacking - self.distance

    @property
    def familiar(self) -> bool:
        return self.leeway > 0

    @property
    def distinct(self) -> bool:
        """Whether it is clearly nearer to this word than to any other (Lowe's ratio test)."""
        return self.nearest < max(CLEAR_RATIO * self.rival, self.rival - CLEAR_MARGIN, SAME_LOOK)

    @property
    def needs_check(self) -> bool:
        """Whether the examples leave room for a word not yet heard, or for a wrong label.

        One label may be a slip. So may two, if the word also names things that look nothing alike.
        """
        witnesses = 3 if self.farthest > ANOTHER_KIND else 2
        return self.alike < witnesses
