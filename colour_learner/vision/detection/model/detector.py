"""Objects from the pretrained models, with depth's help where there is any."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock

import cv2
import numpy as np

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.depth.detector import Standing, find_standing, within_reach
from colour_learner.vision.detection.depth.occluded_halves import with_halves_joined
from colour_learner.vision.detection.detector import Detection, Segmentation, by_prominence
from colour_learner.vision.detection.model import scenery
from colour_learner.vision.detection.model.detr import Detr
from colour_learner.vision.detection.model.objectness import objectness
from colour_learner.vision.detection.model.packing import best_packing
from colour_learner.vision.detection.model.proposal_search import Hints, ProposalSearch
from colour_learner.vision.detection.model.proposals import (
    LEAST_CONFIDENCE,
    Prompter,
    Proposal,
    is_part,
)
from colour_learner.vision.detection.model.sam import EncodedImage, Sam, Segment
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image, Mask

_LEAST_OBJECTNESS = 0.08
"""Low, as a doubtful object is better than none where no other proposal competes."""
_LEAST_OBJECTNESS_IN_HAND = 0.15
"""Higher, as most of what borders on a person is the room behind them."""
_SIZE_POWER = 0.9
"""A proposal is worth its objectness times its area to this power."""
_CLUMP_WORTH = 0.6
"""If its parts are worth this share of it as objects of their own, it may be several things."""
_LEAST_UNCLAIMED_PATCH = 40
"""Cells. A patch of depth that no proposal covers is still an object, if it is this large."""
_MOST_CLAIMED = 0.3
"""The share of such a patch that proposals may cover."""
_FITS_BOX = 0.4
"""The IoU from which a mask's bounds are those of the tutor's box."""
_SPLIT_PROMPTS = 8
_PILE_SHARES = (0.1, 0.85)
"""How much of a pile one thing in it may be."""


class ModelDetector:
    def __init__(self, models: Path, reach: float) -> None:
        self._sam, self._detr = Sam(models), Detr(models)
        self._reach = reach
        self._encoded: tuple[Image, EncodedImage] | None = None
        self._encoding = Lock()

    def detect(self, frame: Frame) -> Segmentation:
        standing = find_standing(frame, self._reach)
        search = self.search(frame, standing)
        candidates, least = search.candidates(), _LEAST_OBJECTNESS
        if scenery.is_person_without_table(search.support, search.people):
            candidates = [
                p
                for p in candidates
                if scenery.is_held(p.mask, search.people) or scenery.is_held_up(p)
            ]
            least = _LEAST_OBJECTNESS_IN_HAND
        scores = objectness(search, candidates)
        likely = [(p, score) for p, score in zip(candidates, scores, strict=True) if score > least]
        worths = [p.area**_SIZE_POWER * score for p, score in likely]
        chosen = best_packing([p.mask for p, _ in likely], worths)

        shown = scenery.without_shelf([likely[k][0] for k in chosen], search.people)
        chosen = [k for k in chosen if likely[k][0] in shown]

        detections = []
        claimed = search.people.copy()
        # Where two overlap, the smaller is the one in front.
        for number in sorted(chosen, key=lambda k: likely[k][0].area):
            proposal, score = likely[number]
            clump = bool(
                _parts_worth(number, [p for p, _ in likely], worths) > _CLUMP_WORTH * worths[number]
            )
            if detection := _enlarged(proposal.segment, claimed, frame.image):
                detections.append(
                    replace(detection, score=float(score), clump=clump, by_model=True)
                )
            claimed |= proposal.mask
        if standing:
            detections += _unclaimed(standing.detections, claimed, frame.image)
            detections = with_halves_joined(detections, standing.table, frame.image)
        found = Segmentation(
            by_prominence(detections, frame.image.shape),
            search.people,
            scenery.upper_part(search.people),
            standing.table.plane if standing else None,
        )
        return within_reach(found, frame, self._reach)

    def search(self, frame: Frame, standing: Standing | None) -> ProposalSearch:
        encoded = self._encode(frame.image)
        boxes = self._detr.boxes(frame.image, encoded.shape)
        return ProposalSearch(
            encoded,
            frame.image,
            boxes,
            _hints(standing, frame, encoded.shape) if standing else None,
        )

    def outline_box(self, image: Image, box: Box) -> Detection | None:
        """Outline the thing that fills a box."""
        encoded = self._encode(image)
        cells = masks.rescaled(box, image.shape, encoded.shape)
        outside = np.ones(encoded.shape, bool)
        outside[masks.window(cells, 2)] = False

        def fit(segment: Segment) -> float:
            return masks.overlap(masks.bounds(segment.mask), cells)

        answers = [answer for answer in encoded.within(cells) if fit(answer) > _FITS_BOX]
        best = max(answers, key=lambda answer: answer.confidence * fit(answer), default=None)
        return _enlarged(best, outside, image) if best else None

    def outlines_at(self, image: Image, x: int, y: int) -> list[Detection]:
        """The things that a point may mean, the likeliest first. A table or a wall is none."""
        encoded = self._encode(image)
        cell = masks.rescaled((x, y, x + 1, y + 1), image.shape, encoded.shape)[:2]
        answers = sorted(encoded.at(*cell), key=lambda answer: -answer.confidence)
        if Proposal(answers[0]).runs_out:
            return []
        nothing = np.zeros(encoded.shape, bool)
        things = (
            answer
            for answer in answers
            if answer.confidence > LEAST_CONFIDENCE and not Proposal(answer).runs_out
        )
        return [found for answer in things if (found := _enlarged(answer, nothing, image))]

    def part_of(self, image: Image, whole: Detection) -> Detection | None:
        """The surest thing that makes up only a part of a detection."""
        prompter = Prompter(self._encode(image))
        mask = masks.painted(whole, image.shape, prompter.encoded.shape)
        prompter.probe(mask, _SPLIT_PROMPTS)
        parts = [proposal for proposal in prompter.proposals if is_part(proposal.mask, mask)]
        best = max(parts, key=lambda proposal: proposal.point_confidence, default=None)
        return _enlarged(best.segment, ~masks.grown(mask), image) if best else None

    def _encode(self, image: Image) -> EncodedImage:
        """Run the encoder. The last result is kept, as pointing asks about the same picture."""
        with self._encoding:
            if self._encoded is None or self._encoded[0] is not image:
                self._encoded = image, EncodedImage(self._sam, image)
            return self._encoded[1]


def _hints(standing: Standing, frame: Frame, shape: tuple[int, int]) -> Hints:
    objects = (masks.painted(found, frame.image.shape, shape) for found in standing.detections)
    return Hints(
        [mask for mask in objects if mask.any()],
        masks.resized(standing.table.top, shape),
        masks.resized(standing.scenery, shape),
    )


def _parts_worth(number: int, proposals: Sequence[Proposal], worths: Sequence[float]) -> float:
    """The worth of reading a proposal as two or more things."""
    whole = proposals[number]
    parts = [k for k, part in enumerate(proposals) if is_part(part.mask, whole.mask, _PILE_SHARES)]
    packed = best_packing([proposals[k].mask for k in parts], [worths[k] for k in parts])
    return sum(worths[parts[k]] for k in packed) if len(packed) > 1 else 0.0


def _unclaimed(patches: Sequence[Detection], claimed: Mask, image: Image) -> list[Detection]:
    small = [masks.painted(patch, image.shape, claimed.shape) for patch in patches]
    taken = masks.resized(claimed, image.shape)
    return [
        Detection.from_mask(
            masks.painted(patch, image.shape) & ~taken, patch.score / 2, patch.clump
        )
        for patch, mask in zip(patches, small, strict=True)
        if masks.area(mask) > _LEAST_UNCLAIMED_PATCH
        and masks.share_in(mask, claimed) < _MOST_CLAIMED
    ]


def _enlarged(segment: Segment, excluded: Mask, image: Image) -> Detection | None:
    """The segment at the image's resolution. Enlarging the logits gives a smooth outline."""
    allowed = masks.grown(segment.mask) & ~excluded
    logits = np.where(allowed, segment.logits, np.minimum(segment.logits, -1))
    cells = masks.window(masks.bounds(allowed), 1)
    height, width = logits[cells].shape
    left, top = cells[1].start, cells[0].start
    x0, y0, x1, y1 = masks.rescaled(
        (left, top, left + width, top + height), logits.shape, image.shape
    )
    mask = cv2.resize(logits[cells], (x1 - x0, y1 - y0)) > 0
    return Detection.from_mask(mask, segment.confidence, corner=(x0, y0)) if mask.any() else None
