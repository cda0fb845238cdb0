"""Which words are names for one concept, and which concepts are kinds of others."""

from collections import defaultdict
from collections.abc import Sequence

from colour_learner.values import Relation


class Taxonomy:
    """A concept goes by the first of its synonyms. A word in no relation is its own concept."""

    def __init__(self, relations: Sequence[Relation] = ()) -> None:
        same, parents = defaultdict(set), defaultdict(set)
        for relation in relations:
            if relation.same:
                same[relation.word].add(relation.other)
                same[relation.other].add(relation.word)
        self._names = {word: sorted(_reachable(word, same)) for word in same}
        for relation in relations:
            if not relation.same:
                parents[self.concept(relation.word)].add(self.concept(relation.other))
        self._broader = {word: sorted(_reachable(word, parents) - {word}) for word in parents}
        self._kinds: dict[str, list[str]] = {}
        for concept, broader in self._broader.items():
            for other in broader:
                self._kinds.setdefault(other, []).append(concept)

    def names(self, word: str) -> Sequence[str]:
        """List the word and its synonyms, in alphabetical order."""
        return self._names.get(word, (word,))

    def concept(self, word: str) -> str:
        return self.names(word)[0]

    def broader(self, concept: str) -> Sequence[str]:
        """List the concept's ancestors: all that it is a kind of, directly or not."""
        return self._broader.get(concept, ())

    def kinds(self, concept: str) -> Sequence[str]:
        """List the concept's descendants: all of its kinds, directly or not."""
        return self._kinds.get(concept, ())


def _reachable(start: str, links: dict[str, set[str]]) -> set[str]:
    reached, newest = {start}, {start}
    while newest:
        newest = {other for word in newest for other in links.get(word, ())} - reached
        reached |= newest
    return reached
