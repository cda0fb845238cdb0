"""Which object a phrase means, decided so that it is safe to pick by."""

from collections.abc import Callable, Sequence
from math import prod

from colour_learner.values import Finding, FindStatus, Label, Match, Scene, View, Word
from dialogue_manager.language.phrase import parse_phrase

LEAST_CONFIDENCE = 0.5
GREATEST_AGE = 2.0
# A second object as likely as this makes the phrase ambiguous, however high the caller's bar.
RIVAL_CONFIDENCE = 0.5


def is_fresh(scene: Scene | None, age: float, greatest_age: float | None = None) -> bool:
    if scene is None or (scene.problem and not scene.objects):
        return False
    if greatest_age is None:
        return scene.still or age <= GREATEST_AGE
    return age <= greatest_age


def search(
    phrase: str,
    words: Sequence[Word],
    scene: Scene | None,
    age: float,
    confidence: Callable[[View, Label], float],
    least_confidence: float,
    greatest_age: float | None,
) -> Finding:
    labels, unknown = parse_phrase(phrase, words)
    if unknown or not labels:
        return Finding(FindStatus.UNKNOWN_WORD, unknown_words=unknown)
    if scene is None or not is_fresh(scene, age, greatest_age):
        return Finding(FindStatus.NO_FRESH_FRAME)
    scored = (
        Match(thing, prod(confidence(thing.view, label) for label in labels))
        for thing in scene.objects
        if thing.view and not thing.hidden
    )
    matches = sorted(
        (match for match in scored if match.confidence >= min(least_confidence, RIVAL_CONFIDENCE)),
        key=lambda match: -match.confidence,
    )
    if not matches or matches[0].confidence < least_confidence:
        status, matches = FindStatus.ABSENT, []
    else:
        status = FindStatus.FOUND if len(matches) == 1 else FindStatus.AMBIGUOUS
    return Finding(status, tuple(matches), stamp_ns=scene.stamp_ns, frame_id=scene.frame_id)
