"""Prompt SAM over a picture, and keep the proposals that could be objects."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import (
    Planes,
    distance,
    edge_strength,
    pack,
    unpack,
)
from colour_learner.vision.detection.model import scenery
from colour_learner.vision.detection.model.detr import PERSON, ClassBox
from colour_learner.vision.detection.model.packing import best_packing
from colour_learner.vision.detection.model.proposals import WITHIN, Prompter, Proposal, is_part
from colour_learner.vision.detection.model.sam import EncodedImage
from colour_learner.vision.samples import Image, Mask

_FIRST_PROMPTS = 10
"""Enough to find the table, the walls and the largest things."""
_PROMPTS_A_ROUND = 12
_HOLE_PROMPTS = 3
_ROUNDS = 2
_CLOSE_UP_MARGINS = (0.04, 0.18)
"""Of boxes round the picture's middle. A point on a close-up gives only a part of it."""
_SURE_PERSON, _SURE_THING = 0.8, 0.85
_MOST_THING_BOXES = 4
_MOST_PROBED = 12
_CELLS_A_PROBE, _MOST_PROBES = 250, 6
"""A larger proposal gets more prompts, up to a limit."""
_ODD_ON_TABLE = 0.2
"""The difference from its surroundings at which a patch of the table's mask may be a thing."""
_WHOLE_PICTURE = 0.8
"""The share of the picture from which a table's mask may have swallowed what is on it."""
_SMALLEST_PATCH, _MOST_PATCHES = 30, 20
"""The least cells of such a thing, and how many are asked about."""
_LEAST_ON_TABLE = 0.15
"""The share of a thing within the table's outline. A tall one at the far edge has little."""
_LEAST_IN_MIDDLE = 0.3
"""The share of a thing in the picture's middle from which it needs no table."""
_MOST_OF_TABLE = 0.2
"""A mask on the table's bare surface is the table itself if it is more of it than this."""
_LIKELY = 0.5
"""The confidence from which a proposal is worth probing."""
_AREA_POWER, _SURENESS_POWER = 1.1, 3
"""For choosing what to probe, wholes are preferred to their parts, and sure masks strongly so."""


@dataclass(frozen=True, eq=False)
class Hints:
    """What depth already knows, on SAM's grid."""

    objects: Sequence[Mask]
    table: Mask
    """Its bare surface."""
    scenery: Mask
    """What stands beside the table or is out of reach."""


class ProposalSearch:
    """Finds the people and the table in a picture, and gathers proposals for what is on it."""

    def __init__(
        self, encoded: EncodedImage, image: Image, boxes: Sequence[ClassBox], hints: Hints | None
    ) -> None:
        self.prompter = prompter = Prompter(encoded)
        self.hints = hints
        self.planes: Planes = unpack(
            pack(cv2.resize(image, encoded.shape[::-1], interpolation=cv2.INTER_AREA))
        )
        self.edges = edge_strength(self.planes)
        self._patches: list[Mask] = []
        self._ask_first(boxes)
        persons = [box for box in boxes if box.coco_class == PERSON and box.score > _SURE_PERSON]
        self.people = scenery.people_in(prompter, persons)
        self._find_table()
        self._middle = np.zeros(encoded.shape, bool)
        rows, columns = (side // 4 for side in encoded.shape)
        self._middle[rows:-rows, columns:-columns] = True
        self._look_closer()

    def candidates(self) -> list[Proposal]:
        return [proposal for proposal in self.prompter.proposals if self._may_be_object(proposal)]

    def _may_be_object(self, proposal: Proposal) -> bool:
        mask = proposal.mask
        is_the_table = proposal.area > _MOST_OF_TABLE * masks.area(self.support)
        return (
            (
                masks.share_in(mask, self._on_table) > _LEAST_ON_TABLE
                or masks.share_in(mask, self._middle) > _LEAST_IN_MIDDLE
            )
            and masks.share_in(mask, self.people) < 0.5
            and not (is_the_table and masks.share_in(mask, self.support) > 0.5)
            and not (self.hints and masks.share_in(mask, self.hints.scenery) > 0.5)
            and not proposal.runs_out
            and not self._is_group(mask)
            and not scenery.is_backdrop(proposal, self.people, self.edges)
        )

    def _is_group(self, mask: Mask) -> bool:
        """Whether it is mostly several patches with table between them, like a grid of cards."""
        held = [patch for patch in self._patches if masks.share_in(patch, mask) > WITHIN]
        return len(held) > 2 and sum(map(masks.area, held)) > masks.area(mask) / 2

    def _ask_first(self, boxes: Sequence[ClassBox]) -> None:
        prompter, (height, width) = self.prompter, self.prompter.encoded.shape
        if self.hints:
            for mask in self.hints.objects:
                prompter.ask_box(masks.bounds(mask))
                prompter.ask_point(*masks.innermost(mask)[:2])
            return
        prompter.explain(np.ones((height, width), bool), _FIRST_PROMPTS)
        for margin in _CLOSE_UP_MARGINS:
            left, top = round(margin * width), round(margin * height)
            prompter.ask_box((left, top, width - left, height - top))
        things = [box for box in boxes if box.coco_class != PERSON and box.score > _SURE_THING]
        for thing in things[:_MOST_THING_BOXES]:
            prompter.ask_box(thing.box)

    def _find_table(self) -> None:
        """Set `support`, its bare surface, and where things on it may be."""
        if hints := self.hints:
            self.support = hints.table
            extent = masks.union([masks.hull(hints.table), *hints.objects], hints.table.shape)
            self._on_table = extent & ~hints.scenery
        else:
            self._ask_about_holes()
            self.support = scenery.find_support(self.prompter.proposals, self.people, self.planes)
            if self.support.mean() > _WHOLE_PICTURE:
                self._ask_about_patches()
            self._on_table = masks.hull(self.support)

    def _ask_about_holes(self) -> None:
        """Prompt in the holes of large masks, which may be things on a table in full view."""
        large = [p for p in self.prompter.proposals if scenery.may_be_table_in_view(p)]
        for proposal in sorted(large, key=lambda p: -p.segment.confidence)[:2]:
            self.prompter.explain(
                masks.hull(proposal.mask) & ~proposal.mask & ~self.people, _HOLE_PROMPTS
            )

    def _ask_about_patches(self) -> None:
        """SAM has taken everything for the table, so box each patch that is not of its colour."""
        usual = np.median(self.planes[self.support], axis=0)
        odd = masks.filled(masks.shrunk(distance(self.planes - usual) > 2 * _ODD_ON_TABLE))
        self._patches = masks.pieces(odd, _SMALLEST_PATCH)[:_MOST_PATCHES]
        for patch in self._patches:
            self.prompter.ask_box(masks.bounds(masks.grown(patch)))

    def _look_closer(self) -> None:
        """Take turns at probing the likeliest objects and at prompting where there is none yet."""
        prompter = self.prompter
        odd = distance(self.planes - cv2.blur(self.planes, (31, 31))) > _ODD_ON_TABLE
        for round_number in range(_ROUNDS):
            if round_number:
                self._find_table()  # The first round may have found a better one.
            bare = self.support & ~(odd & masks.shrunk(self.support, 2))
            likely = [p for p in self.candidates() if p.segment.confidence > _LIKELY]
            sureness = [
                p.point_confidence + 0.01 if round_number else p.segment.confidence for p in likely
            ]
            worths = [
                p.area**_AREA_POWER * sure**_SURENESS_POWER
                for p, sure in zip(likely, sureness, strict=True)
            ]
            chosen = [likely[k] for k in best_packing([p.mask for p in likely], worths)]
            for proposal in sorted(chosen, key=lambda p: -p.area)[:_MOST_PROBED]:
                prompter.probe(
                    proposal.mask, min(_MOST_PROBES, 2 + proposal.area // _CELLS_A_PROBE)
                )
                if round_number:
                    self._ask_for_the_rest(proposal, likely)
            explained = masks.union([bare, self.people, *(p.mask for p in chosen)], bare.shape)
            prompter.explain((self._on_table | self._middle) & ~explained, _PROMPTS_A_ROUND)

    def _ask_for_the_rest(self, whole: Proposal, others: Sequence[Proposal]) -> None:
        """Prompt what is left of a proposal without its surest part, which may be another thing."""
        parts = [other for other in others if is_part(other.mask, whole.mask)]
        if parts:
            part = max(parts, key=lambda other: other.point_confidence)
            rest = masks.grown(masks.shrunk(whole.mask & ~part.mask))
            if rest.any():
                self.prompter.ask_box(masks.bounds(rest))
                self.prompter.probe(rest, 2)
