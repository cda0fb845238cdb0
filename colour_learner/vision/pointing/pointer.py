"""Decide which thing a click or a box means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from colour_learner.errors import Refusal
from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.detector import Detection
from colour_learner.vision.detection.model.detector import ModelDetector
from colour_learner.vision.pointing import by_colour
from colour_learner.vision.samples import Image, Mask

_LARGEST_CLICK = 3
"""Pixels. A box no larger than this is a click."""
_SAME_BOX = 0.75
"""The IoU from which a box is that of a known object."""
_LOOSE_BOX = 0.05
"""The IoU from which a box that holds one known object, and no other, means that one."""
_SAME_OUTLINE = 0.8
"""The same for masks."""
_LEAST_PART, _LARGEST_PART = 0.2, 0.7
"""How much of a pile one thing in it may be."""
_PILE_SOLIDITY = (0.82, 0.93)
"""A pile is more dented than one block, and less so than a thing with legs."""
_ON_A_PERSON = 0.7
"""The share of an outline over a head from which it is refused."""


@dataclass(frozen=True)
class Pointer:
    load_model: Callable[[], ModelDetector | None]

    @property
    def model(self) -> ModelDetector | None:
        return self.load_model()

    def meant(
        self,
        image: Image,
        target: Box,
        known: Sequence[Detection],
        last_try: Detection | None,
        faces: Mask | None,
    ) -> Detection:
        """Return one of the `known` objects, or a new one that is marked as `pointed`."""
        height, width = image.shape[:2]
        x0, y0, x1, y1 = box = masks.clipped(target, image.shape)
        if x1 <= x0 or y1 <= y0:
            raise Refusal(
                f"the box {list(target)} has no pixels in the {width} by {height} picture"
            )
        if max(x1 - x0, y1 - y0) <= _LARGEST_CLICK:
            found = self._clicked(image, (x0 + x1) // 2, (y0 + y1) // 2, known, last_try)
        else:
            found = self._boxed(image, box, known)
        twin = next((other for other in known if found.overlap(other) > _SAME_OUTLINE), None)
        if twin and not twin.clump:
            return twin
        if (
            faces is not None
            and masks.share_in(masks.painted(found, image.shape, faces.shape), faces) > _ON_A_PERSON
        ):
            raise Refusal("that is a person, and the robot keeps no pictures of people")
        return replace(found, score=1.0, clump=False, pointed=True)

    def outline_box(self, image: Image, box: Box, known: Sequence[Detection] = ()) -> Detection:
        by_model = self.model and self.model.outline_box(image, box)
        return by_model or by_colour.outline_box(image, box, known)

    def split(self, image: Image, whole: Detection) -> list[Detection]:
        """Part an object in two."""
        part = (self.model and self.model.part_of(image, whole)) or by_colour.part_of(image, whole)
        rest = part and whole.without([part])
        if not (part and rest):
            raise Refusal("it cannot see where that parts; draw a box round one of them")
        return [replace(half, score=1.0, clump=False, pointed=True) for half in (part, rest)]

    def _clicked(
        self, image: Image, x: int, y: int, known: Sequence[Detection], last_try: Detection | None
    ) -> Detection:
        under = next((detection for detection in known if detection.contains(x, y)), None)
        # A second click on what the first one gave asks for another reading.
        again = under is not None and under is last_try
        if under and not (again or under.clump or (_may_be_pile(under) and self.model)):
            return under
        readings = (
            self.model.outlines_at(image, x, y)
            if self.model
            else by_colour.outlines_at(image, x, y)
        )
        if under and again:
            readings = [found for found in readings if found.overlap(under) < _SAME_OUTLINE]
        elif under and not under.clump:
            parts = (found for found in readings if masks.solidity(found.mask) > _PILE_SOLIDITY[1])
            readings = [
                found for found in parts if _LEAST_PART < found.overlap(under) < _LARGEST_PART
            ]
        if found := next(iter(readings), under):
            return found
        raise Refusal(
            f"there is nothing at [{x}, {y}] that it can outline; draw a box round the thing"
        )

    def _boxed(self, image: Image, box: Box, known: Sequence[Detection]) -> Detection:
        nearest = max(known, key=lambda detection: masks.overlap(detection.box, box), default=None)
        if nearest and masks.overlap(nearest.box, box) > _SAME_BOX:
            return nearest
        found = self.outline_box(image, box, known)
        held = [detection for detection in known if _holds(box, detection.box)]
        # A loose box round one thing, with nothing else in it that stands out.
        if len(held) == 1 and found.mask.all() and masks.overlap(held[0].box, box) > _LOOSE_BOX:
            return held[0]
        return found


def _may_be_pile(detection: Detection) -> bool:
    """Whether its outline has the dents that like things leave where they touch."""
    return (
        not detection.pointed
        and not detection.by_model
        and _PILE_SOLIDITY[0] < masks.solidity(detection.mask) < _PILE_SOLIDITY[1]
    )


def _holds(outer: Box, inner: Box) -> bool:
    return all(outer[k] <= inner[k] and inner[k + 2] <= outer[k + 2] for k in (0, 1))
