"""Names for one particular thing, such as "my mug"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from colour_learner.concepts.default.arrays import Floats
from colour_learner.concepts.learner import Example
from colour_learner.concepts.prints import CLEAR_LEAD, PrintSimilarity, most_matches
from colour_learner.concepts.taxonomy import Taxonomy
from colour_learner.concepts.word_model import NO_SUPPORT, YOUNG_WORD_WORTH, Stored, WordModel
from colour_learner.values import Belief, Guess, Label, Relation, Support
from colour_learner.vision.features.keypoints import MOST_KEYPOINTS
from colour_learner.vision.features.lazy_features import LazyFeatures

SAME_FORM, SAME_PALETTE = 0.8, 0.05
"""Squared distances within which an object is taken for the named one, with no keypoints."""
LIKE_FORM, LIKE_PALETTE = 1.6, 0.25
"""Squared distances within which it may be the named one."""
FEW_VIEWS = 3
"""The robot checks its unproven guesses of a name that has fewer views than this."""

_MOST_VIEWS = 24
_NAMES_MATCHED = 5
"""Limits on the views kept of a name and the names whose keypoints are matched, for speed."""
_IDENTICAL = 1e-6
"""Squared distances this small come only from the same pixels, as when a photo is read again."""
_NAMED, _SAME_PICTURE, _SAME_PRINT, _SAME_LOOK = (
    Support(chance, sure=True, possible=True) for chance in (0.99, 0.98, 0.97, 0.96)
)
"""The support for the very view that was named, a copy of it, a match by keypoints, and a match
by form and palette alone.
"""
_MAYBE, _RUNNER_UP = 0.6, 0.3
"""The confidence in the likeliest name when it is not proven, and in each less likely one."""


class _Gallery(NamedTuple):
    """The views that a name was given to, or those that it was denied, with a row for each."""

    view_ids: list[str]
    forms: Floats
    palettes: Floats


class IndividualModel(WordModel):
    """Instance recognition: a name fits only an object that matches one of its stored views."""

    def __init__(self, feature: str, stored: Stored) -> None:
        super().__init__(feature, stored)
        self.rebuild((), ())

    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        self._taxonomy = Taxonomy(relations)
        self._views: dict[tuple[str, bool], dict[str, Example]] = {}
        """By name and whether it applies, then by view id, oldest first."""
        self._galleries: dict[tuple[str, bool], _Gallery | None] = {}
        self._name_of: dict[str, str] = {}
        self._last_said: dict[str, str] = {}
        for example in examples:
            self.learn(example)

    def learn(self, example: Example) -> None:
        name, view_id = self._taxonomy.concept(example.word), example.view_id
        outdated = [(name, True), (name, False)]
        if example.applies:
            outdated.append((self._name_of.get(view_id, name), True))
            self._name_of[view_id], self._last_said[name] = name, example.word
        for key in outdated:
            self._views.get(key, {}).pop(view_id, None)
            self._galleries.pop(key, None)
        self._views.setdefault((name, example.applies), {})[view_id] = example

    def believe(self, look: LazyFeatures) -> Belief:
        supports = self._supports(look)
        guesses = tuple(Guess(self._last_said[n], s.confidence) for n, s in supports.items())
        if not guesses:
            return Belief()
        name, best = next(iter(supports.items()))
        young = not best.sure and len(self._views[name, True]) < FEW_VIEWS
        return Belief(guesses, True, 1 - best.confidence, YOUNG_WORD_WORTH * young, best.sure)

    def support(self, look: LazyFeatures, label: Label) -> Support:
        return self._supports(look).get(self._taxonomy.concept(label.word), NO_SUPPORT)

    def _supports(self, look: LazyFeatures) -> dict[str, Support]:
        """Find the names that may fit, the best first."""
        name = self._name_of.get(look.id, "")
        if look.id in self._views.get((name, True), ()):
            return {name: _NAMED}
        ranked = self._ranked(look)
        supports: dict[str, Support] = {}
        for place, ((name, applies), similarity) in enumerate(ranked):
            denied = any(key == (name, False) for key, _ in ranked[:place])
            if not applies or denied or _beats(ranked[0][1], similarity) or not _may_be(similarity):
                continue
            # That a thing is not his mug is no reason to doubt that it is mine.
            rivals = [other for (n, yes), other in ranked[1:] if yes or n == name]
            clear = all(_beats(similarity, rival) for rival in rivals)
            same = _is_same(similarity)
            if same and clear and not place:
                supports[name] = _sure_support(similarity)
            else:
                # A full match that is in doubt only between two names stays a rival.
                chance = _RUNNER_UP if supports else _MAYBE
                supports[name] = Support(chance, sure=False, possible=True, faint=not same)
        return supports

    def _ranked(self, look: LazyFeatures) -> list[tuple[tuple[str, bool], PrintSimilarity]]:
        """Shortlist the galleries by form and palette, then rank those with keypoints too."""
        if not self._last_said or (palette := look.get("palette")) is None:
            return []
        shortlist = []
        for key, views in self._views.items():
            denied = look.id in self._views.get((key[0], False), ())
            if not denied and (gallery := self._gallery(key, list(views.values()))):
                form = ((gallery.forms - look[self._feature]) ** 2).sum(axis=1).min()
                palettes = ((gallery.palettes - palette) ** 2).sum(axis=1)
                shortlist.append(
                    (PrintSimilarity(form, palettes.min()), key, gallery.view_ids, palettes)
                )
        # Matching keypoints is slow, and of no use if even a perfect match would name nothing.
        if not any(_may_be(replace(entry[0], matches=MOST_KEYPOINTS)) for entry in shortlist):
            return []
        shortlist.sort(key=lambda entry: -entry[0].score)
        ranked = [
            (key, replace(similarity, matches=most_matches(look, ids, palettes, self._stored)))
            for similarity, key, ids, palettes in shortlist[:_NAMES_MATCHED]
        ]
        return sorted(ranked, key=lambda entry: -entry[1].score)

    def _gallery(self, key: tuple[str, bool], examples: list[Example]) -> _Gallery | None:
        """Gather the first and the last of these views, or None if none has a picture."""
        if key not in self._galleries:
            half = _MOST_VIEWS // 2
            kept = [
                (example.view_id, example.features, palette)
                for example in examples[:half] + examples[half:][-half:]
                if (palette := self._stored(example.view_id, "palette")) is not None
            ]
            ids, forms, palettes = zip(*kept, strict=True) if kept else ((), (), ())
            gallery = _Gallery(list(ids), np.array(forms), np.array(palettes))
            self._galleries[key] = gallery if kept else None
        return self._galleries[key]


def in_one_place(supports: Sequence[Support]) -> list[Support]:
    """Weigh one name's supports across a scene, given that the named thing is there at most once.

    Beside the view that was named, any other is only a faint likeness. Beside a match by keypoints,
    so is one that is merely similar. Twins that both match stay sure.
    """
    best = max((support.confidence for support in supports if support.sure), default=0.0)
    if best < _SAME_PRINT.confidence:
        # A plain look-alike may match better than the named thing does from a new side.
        return [replace(support, faint=False) for support in supports]
    if best == _SAME_PRINT.confidence:
        return list(supports)
    return [
        Support(min(support.confidence, _MAYBE), sure=False, possible=True, faint=True)
        if support.possible and support.confidence < best
        else support
        for support in supports
    ]


def _sure_support(similarity: PrintSimilarity) -> Support:
    if max(similarity.form, similarity.palette) < _IDENTICAL:
        return _SAME_PICTURE
    return _SAME_PRINT if similarity.same_print else _SAME_LOOK


def _beats(best: PrintSimilarity, rival: PrintSimilarity) -> bool:
    """Say whether `best` rules out `rival`.

    It never does if the rival matches too: between twins, the lead only reflects the camera angle.
    """
    return best.score - rival.score > CLEAR_LEAD and not _is_same(rival)


def _is_same(similarity: PrintSimilarity) -> bool:
    return similarity.same_print or (
        similarity.form < SAME_FORM and similarity.palette < SAME_PALETTE
    )


def _may_be(similarity: PrintSimilarity) -> bool:
    return similarity.same_print or (
        similarity.form < LIKE_FORM and similarity.palette < LIKE_PALETTE
    )
