"""What recent lessons said, so that an undo can be reported in the tutor's terms."""

from collections import deque
from collections.abc import Iterable, Sequence

from colour_learner.values import Label
from dialogue_manager.language.things import name_thing

_REMEMBERED = 32


class RecentLessons:
    def __init__(self) -> None:
        self._said: deque[tuple[frozenset[str], str]] = deque(maxlen=_REMEMBERED)

    def note_labels(self, labels: Sequence[Label]) -> None:
        """A correction is known by what it taught, and not by what it denied."""
        words = {label.attribute: label.word for label in labels if label.applies}
        denied = " or ".join(name_thing({label.attribute: label.word}) for label in labels)
        summary = f"that it's {name_thing(words)}" if words else f"that it's not {denied}"
        self._said.append((frozenset(label.word for label in labels), summary))

    def note_relation(self, word: str, other: str, same: bool) -> None:
        link = "means" if same else "is a kind of"
        self._said.append((frozenset((word,)), f'that "{word}" {link} "{other}"'))

    def take_back(self, touched: Iterable[str]) -> str | None:
        """None for a lesson that was given elsewhere."""
        if self._said and self._said[-1][0] == frozenset(touched):
            return self._said.pop()[1]
        return None
