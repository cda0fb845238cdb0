"""Replay events to find what stands. Lessons are never rewritten, so any event can be left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from colour_learner.attributes import ATTRIBUTES, Count
from colour_learner.memory.events import Event, Intake, Statement, words_in
from colour_learner.memory.records import LabelRow
from colour_learner.values import Operation, Relation

Key = tuple[str, int]
"""A lesson's id and a position in it. An import knows a label by these, even after a rename."""

RENAMINGS = (Operation.RENAME, Operation.MERGE)
_REMOVALS_OF_ALL = (Operation.FORGET_ALL, Operation.FORGET_TUTOR, Intake.RESTORE)
_ADDITIONS = frozenset(Intake) - {Intake.RESTORE}


class StandingStatements:
    """The statements that stand after some events."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.statements: dict[Key, Statement] = {}
        self.muted: set[Key] = set()
        """Statements that a merge made contradictory, such as "not red" beside "red"."""
        self._of_word: dict[str, set[Key]] = defaultdict(set)
        self._copies: dict[Key, list[Statement]] = defaultdict(list)
        """Duplicates of a statement: it was forgotten, imported again, and the
        forgetting undone.
        """
        for event in events:
            if event.undone_at is None:
                self.apply(event)

    def in_order(self) -> list[Statement]:
        if not self.muted:
            return sorted(self.statements.values())
        return sorted(each for key, each in self.statements.items() if key not in self.muted)

    def about(self, word: str, attribute: str = "") -> list[Statement]:
        """List the labels and relations that have a word. An empty attribute stands for any."""
        found = (self.statements[key] for key in self._of_word.get(word, ()))
        return sorted(each for each in found if attribute in ("", each.said.attribute))

    def apply(self, event: Event) -> None:
        if event.operation not in _ADDITIONS:
            scope = self.scope(event)
            if event.operation in RENAMINGS:
                self._rename(scope, event)
            else:
                scope += [copy for each in scope for copy in self._remove(each)]
            event.changed = scope
        for statement in event.added:
            key = statement.lesson_id, statement.position
            if key in self.statements:
                self._copies[key].append(statement)
            else:
                self._put(key, statement)

    def toggle(self, lesson: Event) -> bool:
        """Take out or put back a lesson that no edit follows.

        Return False if that needs a replay.
        """
        keys = [(statement.lesson_id, statement.position) for statement in lesson.added]
        undone = lesson.undone_at is not None
        if any(key in self._copies or (key in self.statements) != undone for key in keys):
            return False
        for key, statement in zip(keys, lesson.added, strict=True):
            if undone:
                self._remove(statement)
            else:
                self._put(key, statement)
        return True

    def scope(self, event: Event) -> list[Statement]:
        """List the statements that an event would remove or rename."""
        operation, word, attribute = event.operation, event.word, event.attribute
        if operation in _REMOVALS_OF_ALL:
            return [
                each
                for each in self.statements.values()
                if attribute in ("", each.said.attribute)
                and (operation != Operation.FORGET_TUTOR or each.tutor == event.other)
            ]
        if operation == Operation.FORGET_EXAMPLE:
            return list(dict.fromkeys(self._example(word, attribute, event.other)))
        if operation == Operation.FORGET_RELATION:
            pair = word, event.other
            return [each for each in self.about(word, attribute) if words_in(each.said) == pair]
        if operation in (Operation.FORGET, *RENAMINGS):
            return self.about(word, attribute)
        return []

    def _example(self, word: str, attribute: str, view_id: str) -> Iterator[Statement]:
        """Generate a word's labels on a view and, if it is an example, the correction that made it
        one.

        A correction is the denials on the view, with the labels that those had overruled.
        """
        on_view = sorted(
            (each, each.said)
            for each in self.statements.values()
            if isinstance(each.said, LabelRow) and each.said.view_id == view_id
        )
        for name in ATTRIBUTES if not attribute else [attribute]:
            labels = [(each, label) for each, label in on_view if label.attribute == name]
            applies = {label.word: label.applies for _, label in labels}
            lessons = {each.lesson_id for each, label in labels if label.word == word}
            gone = {word}
            if applies.get(word):
                # A trait's denial corrects another trait only if they were said together.
                apart = ATTRIBUTES[name].count is Count.ANY
                gone |= {
                    label.word
                    for each, label in labels
                    if not applies[label.word] and (not apart or each.lesson_id in lessons)
                }
            yield from (each for each, label in labels if label.word in gone)

    def _rename(self, scope: list[Statement], event: Event) -> None:
        old, new = event.word, event.other
        if scope:
            self._mute_contradictions(scope, self.about(new, event.attribute))
        for statement in scope:
            key, said = (statement.lesson_id, statement.position), statement.said
            if isinstance(said, Relation):
                word, other = (new if name == old else name for name in words_in(said))
                said = replace(said, word=word, other=other)
                if word == other:
                    self.muted.add(key)
            else:
                said = said._replace(word=new)
            self._of_word[old].discard(key)
            self._put(key, statement._replace(said=said))

    def _mute_contradictions(self, first: list[Statement], second: list[Statement]) -> None:
        """Mute each denial of one merged word on a view that is an example of the other."""
        sides = [
            {
                (each.lesson_id, each.position): each.said
                for each in side
                if isinstance(each.said, LabelRow)
                and (each.lesson_id, each.position) not in self.muted
            }
            for side in (first, second)
        ]
        for one, other in (sides, sides[::-1]):
            applies = {(label.view_id, label.attribute): label.applies for label in one.values()}
            self.muted.update(
                key
                for key, label in other.items()
                if not label.applies and applies.get((label.view_id, label.attribute))
            )

    def _put(self, key: Key, statement: Statement) -> None:
        self.statements[key] = statement
        said = statement.said
        self._of_word[said.word].add(key)
        if isinstance(said, Relation):
            self._of_word[said.other].add(key)

    def _remove(self, statement: Statement) -> list[Statement]:
        """Remove a statement, and return its duplicates, which go with it."""
        key = statement.lesson_id, statement.position
        del self.statements[key]
        self.muted.discard(key)
        for word in words_in(statement.said):
            self._of_word[word].discard(key)
        return self._copies.pop(key, [])
