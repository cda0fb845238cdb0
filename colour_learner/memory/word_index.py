"""Which words are known, and which views are their examples."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from colour_learner.memory.records import LabelRow
from colour_learner.values import Relation, Word


class WordIndex:
    def __init__(self, labels: Iterable[LabelRow], relations: Iterable[Relation]) -> None:
        self._views: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._denied: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self.relations = list(relations)
        self._related = {
            (relation.attribute, word)
            for relation in self.relations
            for word in (relation.word, relation.other)
        }
        self._words: tuple[Word, ...] | None = None
        self.count(labels)

    def count(self, labels: Iterable[LabelRow]) -> None:
        """Add labels to the index."""
        for view_id, attribute, word, applies, _ in labels:
            if applies:
                self._views[attribute, word][view_id] = None
            else:
                self._views[attribute, word].pop(view_id, None)
                self._denied[attribute, word][view_id] = None
        self._words = None

    def examples(self, attribute: str, word: str) -> Sequence[str]:
        """List the ids of the views that a word applies to, oldest first."""
        return list(self._views.get((attribute, word), ()))

    def denials(self, attribute: str, word: str) -> Sequence[str]:
        """List the ids of the views that a word was last said not to apply to, oldest first."""
        key = attribute, word
        return [view for view in self._denied.get(key, ()) if view not in self._views[key]]

    def has_view(self, view_id: str) -> bool:
        return any(view_id in views for views in (*self._views.values(), *self._denied.values()))

    def words(self) -> Sequence[Word]:
        if self._words is None:
            known = self._related.union(key for key, views in self._views.items() if views)
            self._words = tuple(
                Word(word, attribute, len(self._views.get((attribute, word), ())))
                for attribute, word in sorted(known)
            )
        return self._words
