"""Prompt SAM until the picture is explained, and gather the distinct masks that it offers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.model.sam import EncodedImage, Segment
from colour_learner.vision.samples import Mask

LEAST_CONFIDENCE = 0.3
"""SAM's quality times stability, below which an answer is noise."""
WITHIN = 0.8
"""The share of a mask that lies in another from which it is a part of that one."""

_PART_SHARES = (0.15, 0.8)
"""How much of a mask a part must be to be neither a detail nor the same again."""
_LEAST_AREA = 12
"""Grid cells: about 14 by 14 pixels of a 640 by 480 image."""
_SAME = 0.8
"""The IoU from which two masks are one proposal."""
_SMALLEST_GAP = 2.5
"""The radius, in cells, of the smallest unexplained patch that is worth a prompt."""
_PROMPT_RADIUS = 3
"""Cells round a prompt that are not tried again."""
_RUNS_OUT = 0.3
"""The share of an outline along the picture's border from which it is scenery."""

Cell = tuple[int, int]


@dataclass(eq=False)
class Proposal:
    """A mask that one or more prompts gave."""

    segment: Segment
    """The surest of their answers."""
    point_confidences: dict[Cell, float] = field(default_factory=dict)

    @property
    def mask(self) -> Mask:
        return self.segment.mask

    @property
    def area(self) -> int:
        return self.segment.area

    @property
    def point_confidence(self) -> float:
        """The best confidence from a point. A box gets an outline whatever it holds."""
        return max(self.point_confidences.values(), default=0.0)

    @property
    def border_share(self) -> float:
        return self.segment.border_share

    @property
    def runs_out(self) -> bool:
        """Whether so much of it is beyond the picture that it is scenery."""
        return self.border_share > _RUNS_OUT


class Prompter:
    def __init__(self, encoded: EncodedImage) -> None:
        self.encoded = encoded
        self.proposals: list[Proposal] = []
        self.points: list[Cell] = []
        self._tried = np.zeros(encoded.shape, np.uint8)

    def ask_box(self, box: Box) -> None:
        self._gather(self.encoded.within(box), None)

    def ask_point(self, x: int, y: int) -> Segment:
        """Prompt with a point, and return the surest answer."""
        answers = self.encoded.at(x, y)
        if (x, y) not in self.points:
            self.points.append((x, y))
            cv2.circle(self._tried, (x, y), _PROMPT_RADIUS, 1, cv2.FILLED)
            self._gather(answers, (x, y))
        return max(answers, key=lambda answer: answer.confidence)

    def explain(self, unexplained: Mask, most_prompts: int) -> None:
        """Prompt, again and again, at the point farthest from all that has an answer."""
        for _ in range(most_prompts):
            x, y, radius = masks.innermost(unexplained & (self._tried == 0))
            if radius < _SMALLEST_GAP:
                return
            best = self.ask_point(x, y)
            if best.confidence > LEAST_CONFIDENCE:
                unexplained = unexplained & ~best.mask

    def probe(self, mask: Mask, prompts: int) -> None:
        """See that a mask has so many prompts spread over it, in case it is several things."""
        for _ in range(prompts - sum(bool(mask[y, x]) for x, y in self.points)):
            x, y, radius = masks.innermost(mask & (self._tried == 0))
            if radius < _SMALLEST_GAP:
                return
            self.ask_point(x, y)

    def _gather(self, answers: Sequence[Segment], point: Cell | None) -> None:
        for answer in answers:
            if answer.confidence < LEAST_CONFIDENCE or answer.area < _LEAST_AREA:
                continue
            twin = next((known for known in self.proposals if _same(known.segment, answer)), None)
            if twin is None:
                self.proposals.append(twin := Proposal(answer))
            elif answer.confidence > twin.segment.confidence:
                twin.segment = answer
            if point:
                known = twin.point_confidences.get(point, 0.0)
                twin.point_confidences[point] = max(known, answer.confidence)


def is_part(mask: Mask, whole: Mask, shares: tuple[float, float] = _PART_SHARES) -> bool:
    """Whether a mask lies within another, and its share of that one's area is in a range."""
    share = masks.area(mask) / masks.area(whole)
    return shares[0] < share < shares[1] and masks.share_in(mask, whole) > WITHIN


def _same(one: Segment, other: Segment) -> bool:
    alike_in_size = min(one.area, other.area) > _SAME * max(one.area, other.area)
    return alike_in_size and masks.mask_overlap(one.mask, other.mask) > _SAME
