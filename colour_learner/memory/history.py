"""The events of a memory, held in RAM, and what they come to."""

import math
from collections.abc import Sequence

from colour_learner.memory.events import PURGED, Author, Event, Intake, words_in
from colour_learner.memory.records import LabelRow
from colour_learner.memory.replay import StandingStatements
from colour_learner.values import Change, Label, Operation, Relation

_SUMMARIES: dict[str, str] = {
    Intake.LEARN: "learning {lessons} from photos",
    Intake.IMPORT: "the import of {lessons}",
    Intake.RESTORE: "restoring a backup of {lessons}",
    Operation.FORGET: 'forgetting "{word}"',
    Operation.FORGET_ALL: "forgetting every {attribute}word",
    Operation.FORGET_TUTOR: "forgetting what {other} taught",
    Operation.FORGET_EXAMPLE: 'removing an example of "{word}"',
    Operation.FORGET_RELATION: 'removing the link from "{word}" to "{other}"',
    Operation.RENAME: 'renaming "{word}" to "{other}"',
    Operation.MERGE: 'merging "{word}" into "{other}"',
    Operation.KIND_OF: 'that "{word}" is a kind of "{other}"',
    Operation.SAME_AS: 'that "{word}" means "{other}"',
    PURGED: "an edit that has been purged",
}


class History:
    """The events of a memory, and the statements that stand after them."""

    def __init__(self, events: list[Event]) -> None:
        self.events = events
        self.standing = StandingStatements(events)
        added = [statement for event in events for statement in event.added]
        self.ranks = {statement.lesson_id: statement.rank for statement in added}
        self.last_taught_at = max((statement.taught_at for statement in added), default=0.0)
        self._last_time = max((event.last_touched for event in events), default=0.0)

    def next_time(self, now: float) -> float:
        """Return a time after every event's, even if the clock has been set back."""
        self._last_time = max(now, math.nextafter(self._last_time, math.inf))
        return self._last_time

    def append(self, event: Event) -> None:
        self.events.append(event)
        self.standing.apply(event)
        for statement in event.added:
            self.ranks[statement.lesson_id] = statement.rank
            self.last_taught_at = max(self.last_taught_at, statement.taught_at)

    def replay(self, event: Event) -> None:
        """Update what stands, after an undo or a redo of this event."""
        later = self.events[self.events.index(event) + 1 :]
        untouched = all(e.operation == Intake.TEACH or e.undone_at is not None for e in later)
        if not (event.operation == Intake.TEACH and untouched and self.standing.toggle(event)):
            self.standing = StandingStatements(self.events)

    def last_edit(self) -> float:
        """Return the time of the last change that was more than a new lesson."""
        edits = (
            e for e in self.events if e.operation != Intake.TEACH or e.undone_at or e.redone_at
        )
        return max((event.last_touched for event in edits), default=0.0)

    def numbered(self, number: str) -> Event | None:
        return next((event for event in self.events if str(event.number) == number), None)

    def to_undo(self, author: Author) -> Event | None:
        """Find the author's latest change that has not been undone."""
        standing = (event for event in reversed(self.events) if event.undone_at is None)
        return next((event for event in standing if event.is_by(author)), None)

    def to_redo(self, author: Author) -> Event | None:
        """Find the author's change that was undone last, unless they have made another since."""
        own = [event for event in self.events if event.is_by(author)]
        undone = (event for event in own if (event.undone_at or 0) > own[-1].time)
        return max(undone, key=lambda event: event.undone_at or 0, default=None)


def describe(event: Event) -> Change:
    """Summarise an event for the tutor and for other nodes."""
    operation, word, other = event.operation, event.word, event.other
    said = [statement.said for statement in event.added or event.changed]
    labels: Sequence[Label] = ()
    if operation == Intake.TEACH and isinstance(relation := said[0], Relation):
        operation = Operation.SAME_AS if relation.same else Operation.KIND_OF
        word, other = words_in(relation)
    if operation == Intake.TEACH:
        labels = [Label(*row[1:]) for row in said if isinstance(row, LabelRow)]
        told = (label.word if label.applies else f"not {label.word}" for label in labels)
        summary = f'the lesson "{", ".join(told)}"'
    else:
        count = len({statement.lesson_id for statement in event.added})
        summary = _SUMMARIES[operation].format(
            word=word,
            other=other,
            attribute=event.attribute and f"{event.attribute} ",
            lessons=f"{count} lesson{'s' * (count != 1)}",
        )
    words = [word] if word else dict.fromkeys(each.word for each in said)
    return Change(event.number, str(operation), summary, word, other, tuple(words), tuple(labels))
