"""The acts in one of the robot's own turns, from its text alone."""

import re

from dialogue_manager.acts import Act

FORMS = {
    "ask": "What {attribute} is it?",
    "polar": "Is the {attribute} {word}?",
    "do_not_know": "I don't know the {attribute}.",
    "inform": "The {attribute} is {word}.",
    "ack": "Okay.",
}
_PATTERNS = {
    act: re.compile(
        re.escape(form)
        .replace(r"\{attribute\}", r"(?P<attribute>\w+)")
        .replace(r"\{word\}", "(?P<word>.+)")
    )
    for act, form in FORMS.items()
}


def read_back(text: str) -> tuple[Act, ...]:
    return tuple(
        Act(act, **match.groupdict())
        for sentence in re.split(r"(?<=[.?]) ", text)
        for act, pattern in _PATTERNS.items()
        if (match := pattern.fullmatch(sentence))
    )
