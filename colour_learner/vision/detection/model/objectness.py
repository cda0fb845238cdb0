"""How likely each proposal is to be one whole object, and not a part or a pile.

It is a logistic regression on a few measures. `benchmarks/fit_objectness.py` fits the weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.detection import masks
from colour_learner.vision.detection.colour_space import distance
from colour_learner.vision.detection.detector import centrality
from colour_learner.vision.detection.model.packing import MOST_OVERLAP, shared_areas
from colour_learner.vision.detection.model.proposal_search import ProposalSearch
from colour_learner.vision.detection.model.proposals import WITHIN, Proposal
from colour_learner.vision.samples import Mask

WEIGHTS_FILE = Path(__file__).with_name("objectness.json")

_SMALLER, _LARGER = 0.85, 1.15
"""Ratios of area from which a proposal is a part of another, or holds it."""
_SURE_PART, _LARGE_PART = 0.4, 0.12
"""The confidence from which a part counts, and the share of the whole from which it is large."""
_SIZE_POWER = 0.15
"""Of two parts that are about as sure, the larger is taken."""
_CLOSE_UP = 0.1
"""The share of the picture from which a thing is a close-up, whose parts are no objects."""

Measures = dict[str, float]


def objectness(search: ProposalSearch, proposals: Sequence[Proposal]) -> NDArray[np.float64]:
    weights = _weights()["with_depth" if search.hints else "colour_only"]
    logits = [
        sum(weights[name] * value for name, value in measures.items())
        for measures in measure(search, proposals)
    ]
    return 1 / (1 + np.exp(-np.array(logits)))


@cache
def _weights() -> dict[str, Measures]:
    return json.loads(WEIGHTS_FILE.read_text())


def measure(search: ProposalSearch, proposals: Sequence[Proposal]) -> list[Measures]:
    if not proposals:
        return []
    own = [_own_measures(search, proposal) for proposal in proposals]
    shared = shared_areas([proposal.mask for proposal in proposals])
    return [
        own[number]
        | _family_measures(number, own, shared)
        | (_depth_measures(proposal.mask, search.hints.objects) if search.hints else {})
        for number, proposal in enumerate(proposals)
    ]


def _own_measures(search: ProposalSearch, proposal: Proposal) -> Measures:
    mask = proposal.mask
    # A whole object is the answer to prompts all over it. A part is not asked for elsewhere.
    answers = [
        proposal.point_confidences.get((x, y), 0) for x, y in search.prompter.points if mask[y, x]
    ]
    table_colour = masks.mean_in(search.planes, search.support)
    return {
        "constant": 1.0,
        "confidence": proposal.segment.confidence,
        "point_confidence": proposal.point_confidence,
        "mean_point_confidence": (sum(answers) + proposal.point_confidence / 2)
        / (len(answers) + 1),
        "answered_share": (np.count_nonzero(answers) + 0.5) / (len(answers) + 1),
        "solidity": masks.solidity(mask),
        "log_area": float(np.log(mask.mean())) / 3,
        "close_up": min(1.0, float(mask.mean()) / _CLOSE_UP),
        "border_share": proposal.border_share,
        "centrality": centrality(masks.bounds(mask), mask.shape),
        "share_in_table": masks.share_in(mask, search.support),
        "outline_strength": min(
            1.0, 3 * float(np.percentile(search.edges[mask & ~masks.shrunk(mask)], 25))
        ),
        "unlike_table": min(1.0, 2 * float(distance(search.planes[mask] - table_colour).mean())),
    }


def _family_measures(number: int, own: Sequence[Measures], shared: NDArray[np.float32]) -> Measures:
    """How good the proposals within it are, and the one that holds it."""
    areas, overlaps = shared.diagonal(), shared[number]
    area = areas[number]
    sureness = np.array([measures["point_confidence"] for measures in own])
    parts: list[int] = []
    for other in np.argsort(-sureness * areas**_SIZE_POWER).tolist():
        is_part = overlaps[other] > WITHIN * areas[other] and areas[other] < _SMALLER * area
        apart = all(
            shared[other, part] < MOST_OVERLAP * min(areas[other], areas[part]) for part in parts
        )
        if is_part and apart and sureness[other] > _SURE_PART:
            parts.append(other)
    covers = sorted((float(areas[part] / area * sureness[part]) for part in parts), reverse=True)
    large = [part for part in parts if areas[part] > _LARGE_PART * area]
    wholes = np.flatnonzero((overlaps > WITHIN * area) & (areas > _LARGER * area)).tolist()
    whole = max(wholes, key=lambda other: own[other]["mean_point_confidence"], default=None)
    on_table = 1 - own[number]["close_up"]
    best_part = max((own[part]["mean_point_confidence"] for part in large), default=0.0)
    return {
        "parts_cover": sum(covers),
        "parts_cover_on_table": sum(covers) * on_table,
        "second_part_cover": sum(covers[1:2]),
        "best_part": best_part,
        "best_part_on_table": best_part * on_table,
        "notched_by_part": best_part * (1 - own[number]["solidity"]),
        "whole_confidence": 0.0 if whole is None else own[whole]["mean_point_confidence"],
        "whole_close_up": 0.0
        if whole is None
        else own[whole]["close_up"] * own[whole]["confidence"],
        "share_of_whole": 0.0 if whole is None else float(area / areas[whole]),
    }


def _depth_measures(mask: Mask, patches: Sequence[Mask]) -> Measures:
    shares = sorted((masks.share_in(mask, patch) for patch in patches), reverse=True)
    return {
        "best_patch_overlap": max(
            (masks.mask_overlap(mask, patch) for patch in patches), default=0.0
        ),
        "second_patch_share": sum(shares[1:2]),
        "share_in_patches": sum(shares),
    }
