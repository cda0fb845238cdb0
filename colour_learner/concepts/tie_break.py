"""Tell apart, by their print, words whose things have much the same form, as cartons do."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from colour_learner.concepts.default.arrays import Floats, Indices, softmax
from colour_learner.concepts.learner import Example
from colour_learner.concepts.prints import CLEAR_LEAD, PrintSimilarity, closeness, most_matches
from colour_learner.concepts.resemblance import FIRST_REACH
from colour_learner.concepts.vocabulary import TieBreak
from colour_learner.concepts.word_model import Stored
from colour_learner.vision.features.lazy_features import LazyFeatures

_PALETTE_WEIGHTS = (0.5, 1.0, 2.0)
"""Beside 1 for the form."""
_MENDED_IF_PRINTED = (3, 0.1)
"""The palette counts only if it mends this many of the words' own examples, and this share. Among
things with no print it does not, as two views of one dog say nothing of the colour of dogs."""
_MENDED_IF_FAMILIAR, _FAMILIAR_COLOURS = (2, 0.08), 0.04
"""Less is enough for a thing within this squared distance of an example's colours: it is probably
that very thing again, as with one lemon among balls."""
_SHARPNESS = 4.0
"""Turns log distances and log counts of keypoints into log odds."""
_SAME_COLOURS = 0.04
"""Where the palette counts, this squared distance proves a word with no keypoints."""
_WORDS_MATCHED = 8


def break_tie(
    look: LazyFeatures,
    feature: str,
    rivals: Mapping[str, Sequence[Example]],
    chances: Mapping[str, float],
    stored: Stored,
    is_printed: Callable[[str], bool],
) -> TieBreak | None:
    """None if print has nothing to add. Colour counts only where form fails on the examples."""
    words = list(rivals)
    rows = [(i, e, stored(e.view_id, "palette")) for i, w in enumerate(words) for e in rivals[w]]
    if len(words) < 2 or look.get("palette") is None or any(row[2] is None for row in rows):
        return None
    labels = np.array([row[0] for row in rows])
    forms = _distances(np.array([*(row[1].features for row in rows), look[feature]]))
    palettes = _distances(np.array([*(row[2] for row in rows), look["palette"]]))
    by_form, by_palette = (_nearest_of_each(table, labels) for table in (forms, palettes))

    likenesses = [PrintSimilarity(*pair) for pair in zip(by_form[-1], by_palette[-1], strict=True)]
    leaders = np.argsort([-likeness.score for likeness in likenesses])[:_WORDS_MATCHED]
    printed = [is_printed(words[index]) for index in leaders]
    familiar, weight = (by_palette[-1] < _FAMILIAR_COLOURS).any(), 0.0
    if familiar or np.mean(printed) >= 0.5:
        enough = _MENDED_IF_FAMILIAR if familiar else _MENDED_IF_PRINTED
        weight = _palette_weight(
            closeness(by_form[:-1]), closeness(by_palette[:-1]), labels, enough
        )
    for index in leaders if any(printed) else ():
        ids = [example.view_id for example in rivals[words[index]]]
        matches = most_matches(look, ids, palettes[-1, :-1][labels == index], stored)
        likenesses[index] = replace(likenesses[index], matches=matches)
    second, best = np.argsort([likeness.score for likeness in likenesses])[-2:]
    clear = likenesses[best].score - likenesses[second].score > CLEAR_LEAD
    same_colours = by_palette[-1, best] < _SAME_COLOURS and by_form[-1, best] < FIRST_REACH
    proven = likenesses[best].same_print or (weight and same_colours)
    settled = words[best] if clear and proven else None
    if not weight and not settled:
        return None

    scores = _SHARPNESS * np.array([likeness.keypoint_score for likeness in likenesses])
    if weight:
        scores += _SHARPNESS * (closeness(by_form[-1]) / weight + closeness(by_palette[-1]))
    else:
        scores += np.log([chances[word] + 1e-6 for word in words])
    return TieBreak(dict(zip(words, softmax(scores).tolist(), strict=True)), settled)


def _palette_weight(
    forms: Floats, palettes: Floats, labels: Indices, enough: tuple[int, float]
) -> float:
    """The weight that names the most examples rightly, each from the others."""
    right = [
        np.count_nonzero((forms + weight * palettes).argmax(axis=1) == labels)
        for weight in (0, *_PALETTE_WEIGHTS)
    ]
    fewest, share = enough
    helps = max(right) - right[0] >= max(fewest, share * len(labels))
    return _PALETTE_WEIGHTS[int(np.argmax(right[1:]))] if helps else 0.0


def _distances(points: Floats) -> Floats:
    """Between every two, with none near itself."""
    products = points @ points.T
    distances = products.diagonal()[:, None] + products.diagonal() - 2 * products
    np.fill_diagonal(distances, 1e6)
    return distances


def _nearest_of_each(distances: Floats, labels: Indices) -> Floats:
    """For each row, the distance to each word's nearest example. The labels are in order."""
    starts = np.flatnonzero(np.diff(labels, prepend=-1))
    return np.minimum.reduceat(distances[:, : len(labels)], starts, axis=1)
