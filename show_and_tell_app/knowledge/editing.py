"""Edits as the robot, the page and the command line all hand them to the memory."""

from dataclasses import replace
from typing import Any

from colour_learner.memory.events import Event
from colour_learner.memory.history import describe
from colour_learner.values import Edit, Operation
from dialogue_manager.language.spelling import normalise_word

_OTHER_IS_NO_WORD = (Operation.FORGET_TUTOR, Operation.FORGET_EXAMPLE)


def normalised(edit: Edit) -> Edit:
    """Put an edit's words in their stored form."""
    other = edit.other if edit.operation in _OTHER_IS_NO_WORD else normalise_word(edit.other)
    return replace(edit, word=normalise_word(edit.word), other=other)


def history_entry(event: Event) -> dict[str, Any]:
    """Describe one change as JSON."""
    change = describe(event)
    return {
        "number": event.number,
        "time": event.time,
        "tutor": event.tutor,
        "namespace": event.namespace,
        "operation": change.operation,
        "summary": change.summary,
        "words": change.words,
        "undone": event.undone_at is not None,
    }
