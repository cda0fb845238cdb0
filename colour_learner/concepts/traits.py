"""Words that are each a yes or a no, such as "striped", "wooden" and "ripe"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, compress, islice

import numpy as np

from colour_learner.concepts.learner import Example
from colour_learner.concepts.taxonomy import Taxonomy
from colour_learner.concepts.trait_classifier import TraitClassifier, TraitExamples, fit_trait
from colour_learner.concepts.word_model import NO_SUPPORT, TOLD, YOUNG_WORD_WORTH, Stored, WordModel
from colour_learner.values import Belief, Guess, Label, Relation, Support, Vector
from colour_learner.vision.features.lazy_features import LazyFeatures

POSSIBLE, LIKELY, SURE = 0.25, 0.5, 0.75
"""The probabilities from which a trait makes a rival in `find`, is said, and is acted on."""
FEW_EXAMPLES = 4
"""The robot checks its guesses of a word that has fewer examples than this."""

_MOST_EXAMPLES = 30
_MOST_UNLABELLED = 100
_MOST_OF_OTHER_WORDS = 40
"""Limits on the views in a fit: a word's own, those of any lesson, and the other words'."""
_EXCLUSIVE_AFTER = 3
"""Two words with this many examples each, and none in common, exclude each other."""
_NONE_OF_THEM = 0.2
"""The odds that no word of such a set applies, if one has applied to every object so far."""
_SAME_COLOUR, _SAME_FORM, _SAME_TEXTURE = 0.03, 0.5, 1.5
"""Squared distances within which an object is taken for one that was taught."""
_MOST_GUESSED = 0.95
"""A cap on a guess's probability, which keeps it below that of being told."""
_COUNT_DIGITS = 4
"""The count of views is rounded to this many binary digits, so that it seldom causes a refit."""


class TraitModel(WordModel):
    """A classifier for each word, fitted when it is first needed."""

    def __init__(self, feature: str, stored: Stored, cues: Sequence[str]) -> None:
        super().__init__(feature, stored)
        self._cues = (*cues, feature)
        self._fits: dict[str, tuple[TraitExamples, TraitClassifier | None]] = {}
        self._seen: dict[str, None] = {}
        self.rebuild((), ())

    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        self._taxonomy = Taxonomy(relations)
        self._told: dict[str, dict[str, bool]] = defaultdict(dict)
        """By word and view id, oldest first."""
        self._names: dict[str, str] = {}
        """By concept, the synonym that the tutor used last."""
        self._labelled: dict[str, None] = {}
        self._classifiers: dict[str, TraitClassifier] = {}
        self._rivals: dict[str, tuple[list[str], float]] = {}
        """For each word, those that exclude it, and the odds that none of them applies."""
        self._fitted_to: int | None = None
        """The rounded count of views that the classifiers were fitted to; None if stale."""
        self._colour_table: tuple[list[str], Vector] | None = None
        for example in examples:
            self.learn(example)

    def learn(self, example: Example) -> None:
        concept = self._taxonomy.concept(example.word)
        if example.applies:
            self._names[concept] = example.word
        implied = self._taxonomy.broader if example.applies else self._taxonomy.kinds
        for word in (concept, *implied(concept)):
            self._told[word].pop(example.view_id, None)
            self._told[word][example.view_id] = example.applies
        self._labelled.pop(example.view_id, None)
        self._labelled[example.view_id] = None
        self._fitted_to = self._colour_table = None

    def notice(self, view_ids: Sequence[str], afresh: bool = False) -> None:
        """Keep these views, since one never called striped is weak evidence against "striped"."""
        if afresh:
            self._seen, self._fitted_to = {}, None
        self._seen.update(dict.fromkeys(view_ids))

    def believe(self, look: LazyFeatures) -> Belief:
        ranked = sorted(self._supports(look).items(), key=lambda item: -item[1].confidence)
        words = {self._names.get(w, w): s for w, s in ranked if s.confidence >= LIKELY}
        if not words:
            return Belief()
        young = [
            self._names.get(word, word)
            for word, support in ranked
            if support.confidence >= LIKELY
            and support is not TOLD
            and sum(self._told[word].values()) < FEW_EXAMPLES
        ]
        order = dict.fromkeys([*young, *words])
        guesses = tuple(Guess(word, words[word].confidence) for word in order)
        sure = words[guesses[0].word].sure
        return Belief(guesses, True, 0.0, YOUNG_WORD_WORTH * bool(young), sure, words)

    def support(self, look: LazyFeatures, label: Label) -> Support:
        return self._supports(look).get(self._taxonomy.concept(label.word), NO_SUPPORT)

    def _supports(self, look: LazyFeatures) -> dict[str, Support]:
        if not self._told:
            return {}
        self._refit()
        odds = {word: fit.odds(look) for word, fit in self._classifiers.items()}
        supports = {}
        for word, classifier in self._classifiers.items():
            rivals, none = self._rivals[word]
            total = odds[word] + sum(odds[rival] for rival in rivals) + none
            chance = min(odds[word] / total, _MOST_GUESSED)
            sure = chance >= SURE and classifier.is_familiar(look)
            supports[word] = Support(chance, sure, chance >= POSSIBLE)
        for view_id in self._views_of_same_object(look):
            for word, told in self._told.items():
                if view_id in told:
                    supports[word] = TOLD if told[view_id] else NO_SUPPORT
        return supports

    def _views_of_same_object(self, look: LazyFeatures) -> list[str]:
        """List the views with a trait label that show this same object, oldest first."""

        def matches(view_id: str, name: str, limit: float) -> bool:
            stored, seen = self._stored(view_id, name), look.get(name)
            return stored is not None and seen is not None and ((stored - seen) ** 2).sum() < limit

        ids, colours = self._colours()
        colour = look.get("colour")
        near = [] if colour is None or not ids else ((colours - colour) ** 2).sum(1) < _SAME_COLOUR
        return [
            *(
                view_id
                for view_id in compress(ids, near)
                if matches(view_id, self._feature, _SAME_FORM)
                and matches(view_id, "texture", _SAME_TEXTURE)
            ),
            look.id,
        ]

    def _colours(self) -> tuple[list[str], Vector]:
        if self._colour_table is None:
            known = {v: c for v in self._labelled if (c := self._stored(v, "colour")) is not None}
            self._colour_table = list(known), np.array(list(known.values()))
        return self._colour_table

    def _refit(self) -> None:
        """Fit again the words whose evidence has changed."""
        if self._fitted_to == (count := _rounded_down(len(self._seen))):
            return
        yes = {w: [view for view, said in told.items() if said] for w, told in self._told.items()}
        yes = {word: views for word, views in yes.items() if views}
        step = count // _MOST_UNLABELLED + 1
        few = max(2, _MOST_OF_OTHER_WORDS // max(len(yes), 1))
        others = dict.fromkeys(
            chain(islice(self._seen, 0, count, step), *(v[:few] for v in yes.values()))
        )
        fits = {}
        for word, views in yes.items():
            told = self._told[word]
            evidence = TraitExamples(
                yes=tuple(views[-_MOST_EXAMPLES:]),
                no=tuple([view for view, said in told.items() if not said][-_MOST_EXAMPLES:]),
                unlabelled=tuple(view for view in others if view not in told),
            )
            earlier = self._fits.get(word)
            unchanged = earlier and earlier[0] == evidence
            fits[word] = earlier if earlier and unchanged else (evidence, self._fit(evidence))
        self._fits, self._fitted_to = fits, count
        self._classifiers = {word: fit for word, (_, fit) in fits.items() if fit}
        self._find_rivals({word: set(yes[word]) for word in self._classifiers}, set(others))

    def _fit(self, evidence: TraitExamples) -> TraitClassifier | None:
        return fit_trait(evidence, self._cues, self._stored)

    def _find_rivals(self, yes: dict[str, set[str]], others: set[str]) -> None:
        """Find the words that exclude each other: they share a feature, and never an object."""
        grown = [word for word, views in yes.items() if len(views) >= _EXCLUSIVE_AFTER]
        self._rivals = {word: ([], 1.0) for word in yes}
        for word in grown:
            cue = self._classifiers[word].cue
            rivals = [
                other
                for other in grown
                if self._classifiers[other].cue == cue and yes[word].isdisjoint(yes[other])
            ]
            covered = rivals and not others.difference(yes[word], *(yes[r] for r in rivals))
            self._rivals[word] = rivals, _NONE_OF_THEM if covered else 1.0


def _rounded_down(count: int) -> int:
    spare = max(0, count.bit_length() - _COUNT_DIGITS)
    return count >> spare << spare
