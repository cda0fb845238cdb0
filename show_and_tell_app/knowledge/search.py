"""The answer to `find`: which object of the newest scene a phrase means."""

from collections.abc import Container, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import TYPE_CHECKING

from colour_learner.values import Finding, FindStatus, Label, Scene
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.requests import read_phrase

if TYPE_CHECKING:  # `--help` reads this module, and should not wait for NumPy.
    from colour_learner.grounding.resolver import Resolver

LEAST_CONFIDENCE = 0.5
"""The default of `find`'s `least_confidence`."""
GREATEST_AGE = 2.0
"""Seconds for which a camera's scene counts as fresh, unless the request says otherwise."""


def is_fresh(scene: Scene | None, age: float, greatest_age: float | None = None) -> bool:
    if scene is None or (scene.problem and not scene.objects):
        return False
    if greatest_age is None:
        return scene.still or age <= GREATEST_AGE
    return age <= greatest_age


def search(
    phrase: str,
    glossary: Glossary,
    resolver: "Resolver | None",
    least_confidence: float = LEAST_CONFIDENCE,
    attributes: Container[str] | None = None,
) -> Finding:
    """Resolve a phrase. `resolver` is None when there is no fresh scene.

    `least_confidence` can only make the answer stricter: it hides no rival, and finds nothing that
    the robot is not sure of. `attributes` are those in use, where the glossary has others too.
    """
    request = read_phrase(phrase, glossary)
    target = request.target
    if request.unread or request.negated:
        reason = f'could not read "{request.unread}"' if request.unread else "it says not to"
        return Finding(FindStatus.NOT_UNDERSTOOD, reason=reason)
    if target is None:
        return Finding(FindStatus.UNKNOWN_WORD, reason="the phrase names no object")
    if target.unknown:
        return Finding(FindStatus.UNKNOWN_WORD, unknown_words=target.unknown)
    for label in _labels_in(target.query):
        if attributes is not None and label.attribute not in attributes:
            reason = (
                f'"{label.word}" is a word of the attribute {label.attribute}, which is off; '
                f"add {label.attribute} to the attributes"
            )
            return Finding(FindStatus.NOT_UNDERSTOOD, reason=reason)
    if resolver is None:
        return Finding(FindStatus.NO_FRESH_FRAME)
    finding = resolver.resolve(target.query)
    if any(match.confidence >= least_confidence for match in finding.matches):
        return finding
    if least_confidence > LEAST_CONFIDENCE:
        return replace(finding, status=FindStatus.ABSENT, matches=(), reason="")
    if finding.status is FindStatus.FOUND:
        reason = f"the confidence in all of the words together is below {least_confidence}"
        return replace(finding, status=FindStatus.UNSURE, reason=reason)
    return finding


def _labels_in(part: object) -> Iterator[Label]:
    """Yield every label in a query, including those of its landmarks, negations and choices."""
    if isinstance(part, Label):
        yield part
    elif isinstance(part, tuple):
        for each in part:
            yield from _labels_in(each)
    elif is_dataclass(part):
        for field in fields(part):
            yield from _labels_in(getattr(part, field.name))
