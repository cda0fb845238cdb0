"""The 2017 paper's rule-based policies: ask unless a confidence threshold is reached."""

from collections.abc import Sequence
from enum import IntEnum

from colour_learner.attributes import is_asked
from dialogue_manager.acts import Act
from dialogue_manager.policies.policy import Policy, Situation

BASE_THRESHOLD = 0.5
"""At or below this confidence the paper counts an attribute as unknown."""
START_THRESHOLD = 0.95
"""The paper's initial confidence for counting an attribute as known."""
OBJECTS_PER_STEP = 10
"""The paper adjusts the threshold after this many objects."""


class ConfidenceStatus(IntEnum):
    """The paper's Equation 2."""

    UNKNOWN = 0
    UNSURE = 1
    KNOWN = 2


def status(situation: Situation, attribute: str, threshold: float) -> ConfidenceStatus:
    confidence = situation.beliefs[attribute].confidence
    if attribute in situation.settled or confidence >= threshold:
        return ConfidenceStatus.KNOWN
    return ConfidenceStatus.UNSURE if confidence > BASE_THRESHOLD else ConfidenceStatus.UNKNOWN


def rule_based_move(situation: Situation, threshold: float) -> list[Act]:
    """Ask about what is unknown, and check, once, what is unsure."""
    acts = []
    for attribute, belief in situation.beliefs.items():
        if not is_asked(attribute):
            continue
        known = status(situation, attribute, threshold)
        if known is ConfidenceStatus.UNSURE and not situation.guesses.get(attribute):
            acts.append(Act("polar", attribute, belief.guesses[0].word))
        elif known is not ConfidenceStatus.KNOWN:
            acts.append(Act("ask", attribute))
    return acts


class ThresholdPolicy(Policy):
    """Asks by the paper's rule, with a threshold that drops by `fall` at each step."""

    def __init__(self, seed: int = 0, fall: float = 0.0) -> None:
        super().__init__(seed)
        self._fall = fall
        self._objects = 0

    @property
    def threshold(self) -> float:
        steps = max(0, self._objects - 1) // OBJECTS_PER_STEP
        return max(BASE_THRESHOLD, round(START_THRESHOLD - steps * self._fall, 2))

    def begin(self) -> None:
        self._objects += 1

    def decide(self, situation: Situation) -> Sequence[Act]:
        return rule_based_move(situation, self.threshold)


def decay_fast(seed: int) -> ThresholdPolicy:
    return ThresholdPolicy(seed, fall=0.05)


def decay_slow(seed: int) -> ThresholdPolicy:
    return ThresholdPolicy(seed, fall=0.01)
