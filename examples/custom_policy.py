"""A policy from outside the package: ask when the two likeliest words are close.

PYTHONPATH=examples show-and-tell teach --policy custom_policy:MarginPolicy
"""

from collections.abc import Sequence

from dialogue_manager.acts import Act
from dialogue_manager.policies.policy import Policy, Situation

LEAST_MARGIN = 0.8


class MarginPolicy(Policy):
    def decide(self, situation: Situation) -> Sequence[Act]:
        acts = []
        for attribute, belief in situation.beliefs.items():
            if attribute in situation.settled:
                continue
            if len(belief.guesses) < 2 or situation.guesses.get(attribute):
                # One word is nothing to compare with, and one wrong guess is enough.
                acts.append(Act("ask", attribute))
                continue
            best, second = belief.guesses[:2]
            if best.confidence - second.confidence < LEAST_MARGIN:
                acts.append(Act("polar", attribute, best.word))
        return acts
