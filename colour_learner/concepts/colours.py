"""Words of which an object has one for each large area, as "a red and white can" has."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from colour_learner.concepts.learner import Example
from colour_learner.concepts.vocabulary import Vocabulary
from colour_learner.concepts.word_model import NO_SUPPORT, Stored, WordModel
from colour_learner.values import Belief, Extent, Guess, Label, Relation, Support, Vector
from colour_learner.vision.features.areas import MOST_AREAS, Area, read_areas
from colour_learner.vision.features.look import Look

LARGE = 0.2
"""The share of an object that a colour must cover for the object to go by it."""
SAME_PAINT = 0.5
"""The squared distance within which two areas are taken for one paint."""

_RECENT = 8
"""How many of a word's examples are compared, to find which area it is about."""
_NEW_WORD = 2.0
_UNLIKE = 4.0
_CLEARLY_BETTER = 0.7
_WRONG_SIZE = 1.0
"""Costs of giving a word to an area, in squared distances. `_UNLIKE` is the most that one costs."""
_MOST_UNPLACED = 50


class ColourModel(WordModel):
    """Each word is learned from its own area, so a red and white can also teaches plain red."""

    def __init__(self, feature: str, stored: Stored, vocabulary: Vocabulary, by_area: bool) -> None:
        """Without `by_area`, only an object's first word is learned, from the whole of it."""
        super().__init__(feature, stored)
        self.vocabulary = vocabulary
        self._by_area = by_area
        self.rebuild((), ())

    def rebuild(self, examples: Sequence[Example], relations: Sequence[Relation]) -> None:
        self._relations = relations
        self._taught: list[Example] = []
        """What the vocabulary has been told."""
        self._said: dict[str, dict[str, Example]] = {}
        """By view id and word, the labels that stand, for views that have had several."""
        self._last: dict[str, Example] = {}
        self._denials: dict[str, set[str]] = {}
        self._parts: dict[str, dict[str, Example]] = {}
        self._unplaced: dict[str, list[Area]] = {}
        """The views of several colours for which it is not yet clear which word is which area."""
        self._recent: dict[str, deque[Example]] = defaultdict(lambda: deque(maxlen=_RECENT))
        self._withdrawn = False
        for example in examples:
            self._take_in(example)
        self.vocabulary.rebuild(self._taught, relations)

    def learn(self, example: Example) -> None:
        count, self._withdrawn = len(self._taught), False
        self._take_in(example)
        if self._withdrawn:
            self.vocabulary.rebuild(self._taught, self._relations)
        else:
            for taught in self._taught[count:]:
                self.vocabulary.learn(taught)

    def believe(self, look: Look) -> Belief:
        if not self._taught and not self._said:
            return self.vocabulary.blank
        whole = self.vocabulary.believe(look[self._feature])
        words = {w: s for w, (share, s) in self._colours(look, whole).items() if share >= LARGE}
        if not words:
            return whole
        main, support = next(iter(words.items()))
        if whole.answer and main == whole.answer.word and support.confidence <= whole.confidence:
            return replace(whole, sure=support.sure, words=words)
        others = (guess for guess in whole.guesses if guess.word != main)
        guesses = (Guess(main, support.confidence), *others)
        novelty = min(whole.novelty, 1 - support.confidence)
        worth = 0.0 if support.sure else whole.worth
        return Belief(guesses, True, novelty, worth, support.sure, words)

    def support(self, look: Look, label: Label) -> Support:
        vocabulary, least = self.vocabulary, 0 if label.extent is Extent.LESSER else LARGE
        whole = vocabulary.believe(look[self._feature])
        colours, as_whole = (
            self._colours(look, whole),
            vocabulary.support(label.word, look[self._feature]),
        )
        # The mean of two paints is a third, which the object does not have.
        blend = whole.answer is not None and whole.answer.word not in colours
        supports = [NO_SUPPORT if blend else as_whole]
        supports += [s for w, (share, s) in colours.items() if w == label.word and share >= least]
        for area in self._areas(look):
            support = vocabulary.support(label.word, area.colour)
            named = any(vocabulary.covers(label.word, word) for word in colours)
            if area.share >= least and label.word not in self._denied(look):
                supports.append(replace(support, sure=support.sure and named))
        return max(supports, key=lambda s: (s.sure, s.possible, s.confidence))

    def _colours(self, look: Look, whole: Belief) -> dict[str, tuple[float, Support]]:
        """Each word that applies, the main one first, with the share that it covers."""
        colours = {}
        if answer := whole.answer:
            colours[answer.word] = 1.0, Support(answer.confidence, whole.sure, possible=True)
        areas = self._areas(look)
        if recalled := self._recall(look, areas):
            certain = Support(0.97, sure=True, possible=True)
            return {e.word: (0.0 if e.extent is Extent.LESSER else 1.0, certain) for e in recalled}
        parts: dict[str, tuple[float, Support]] = {}
        for area in areas:
            belief = self.vocabulary.believe(area.colour)
            if belief.sure and (word := belief.guesses[0].word) not in self._denied(look):
                share, support = parts.get(word, (0.0, Support(belief.confidence, True, True)))
                parts[word] = share + area.share, support
        parts = dict(sorted(parts.items(), key=lambda part: -part[1][0]))
        large = sum(share >= LARGE for share, _ in parts.values())
        if large < 2 and (whole.sure or not large):
            return colours | {w: (0.0, s) for w, (_, s) in parts.items() if w not in colours}
        return colours | parts | colours if self._was_named(look, whole) else parts

    def _was_named(self, look: Look, whole: Belief) -> bool:
        """Whether the tutor gave this one word to a thing that looks the same as a whole."""
        return whole.sure and self.vocabulary.recalls(whole.guesses[0].word, look[self._feature])

    def _denied(self, look: Look) -> set[str]:
        return self._denials.get(look.id, set())

    def _areas(self, look: Look) -> list[Area]:
        vector = look.get("areas") if self._by_area else None
        return [] if vector is None else read_areas(vector)

    def _recall(self, look: Look, areas: list[Area]) -> list[Example]:
        """What was said of this view, or of one with the same paints whose words have no place."""
        if len(said := self._said.get(look.id, {})) > 1:
            return list(said.values())
        for view_id, others in reversed(self._unplaced.items()):
            paints = [other.colour for other in others]
            alike = (_nearest(area.colour, paints) < SAME_PAINT for area in areas)
            if areas and len(others) == len(areas) and all(alike):
                return list(self._said[view_id].values())
        return []

    def _take_in(self, example: Example) -> None:
        view_id, word = example.view_id, example.word
        if example.applies:
            self._denials.get(view_id, set()).discard(word)
        else:
            self._denials.setdefault(view_id, set()).add(word)
        adds = example.applies and example.extent is not Extent.MAIN
        if adds and view_id not in self._said:
            last = self._last.get(view_id)
            self._said[view_id] = {last.word: last} if last else {}
        if (said := self._said.get(view_id)) is None:
            if example.applies:
                self._last[view_id] = example
            elif self._last.get(view_id, example).word == word:
                self._last.pop(view_id, None)
            self._teach(example)
        else:
            # To say again one of a thing's colours is no correction of the others.
            if example.applies and not adds and word not in said:
                said.clear()
            if example.applies:
                said[word] = example
            else:
                said.pop(word, None)
            self._place(view_id)
        if example.applies:
            for other in [other for other in self._unplaced if word in self._said[other]]:
                self._place(other)

    def _place(self, view_id: str) -> None:
        """Teach each of a view's words from its own area, and take back what no longer holds."""
        said = list(self._said[view_id].values())
        vector = self._stored(view_id, "areas") if self._by_area else None
        areas = [] if vector is None else read_areas(vector)
        whole = [e for e in said[:1] if e.extent is not Extent.LESSER]
        placed = self._assign(said, areas) if areas and said != whole else whole
        self._unplaced.pop(view_id, None)
        if len(placed) < len(said):
            self._unplaced[view_id] = areas
            if len(self._unplaced) > _MOST_UNPLACED:
                del self._unplaced[next(iter(self._unplaced))]
        # To the vocabulary each area is a view. The first takes the whole's id, and so its place.
        parts = {
            (part := f"{view_id}/{index}" if index else view_id): replace(example, view_id=part)
            for index, example in enumerate(placed)
        }
        last = self._last.pop(view_id, None)
        before = self._parts.get(view_id, {view_id: last} if last else {})
        if gone := before.keys() - parts.keys():
            self._taught = [e for e in self._taught if not (e.applies and e.view_id in gone)]
            self._withdrawn = True
        for part, example in before.items():
            recent = self._recent[example.word]
            self._recent[example.word] = deque((e for e in recent if e.view_id != part), _RECENT)
        for part, example in parts.items():
            old = before.get(part)
            if old and old.word == example.word and np.array_equal(old.features, example.features):
                self._recent[example.word].append(example)
            else:
                self._teach(example)
        self._parts[view_id] = parts

    def _assign(self, said: list[Example], areas: list[Area]) -> list[Example]:
        """Each word with the colour of its area, for the words whose area is beyond doubt."""
        said = said[:MOST_AREAS]
        costs = np.full((len(said), MOST_AREAS), _UNLIKE)
        for row, example in zip(costs, said, strict=True):
            row[: len(areas)] = [self._cost(example, area, areas[0]) for area in areas]
        choices = np.array(list(permutations(range(max(len(said), len(areas))), len(said))))
        totals = costs[np.arange(len(said)), choices].sum(axis=1)
        good = choices[totals < totals.min() + _CLEARLY_BETTER]
        return [
            replace(example, features=areas[chosen[0]].colour)
            for example, chosen in zip(said, good.T, strict=True)
            if chosen[0] < len(areas) and (chosen == chosen[0]).all()
        ]

    def _cost(self, example: Example, area: Area, largest: Area) -> float:
        """How badly the area fits the word's examples, or else the other things said to have it."""
        view_id, word = example.view_id, example.word
        known = [
            e.features
            for e in self._recent[word]
            if not e.view_id.startswith(view_id + "/") and e.view_id != view_id
        ]
        others = [
            _nearest(area.colour, [other.colour for other in areas])
            for other_id, areas in self._unplaced.items()
            if other_id != view_id and areas and word in self._said[other_id]
        ]
        cost = _nearest(area.colour, known) if known else max(others, default=_NEW_WORD)
        lesser = example.extent is Extent.LESSER
        wrong_size = area is largest if lesser else area.share < LARGE / 2
        return min(cost, _UNLIKE) + _WRONG_SIZE * wrong_size

    def _teach(self, example: Example) -> None:
        self._taught.append(example)
        if example.applies:
            self._recent[example.word].append(example)


def _nearest(colour: Vector, others: Sequence[Vector]) -> float:
    return float(((np.array(others) - colour) ** 2).sum(axis=1).min())
