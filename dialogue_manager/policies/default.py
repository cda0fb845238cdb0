"""The default policy: ask when the expected gain is worth the tutor's effort."""

from collections.abc import Sequence

from dialogue_manager.acts import Act
from dialogue_manager.costs import CONFIRM, INFORM
from dialogue_manager.policies.policy import Policy, Situation

MOST_GUESSES = 2


class DefaultPolicy(Policy):
    def decide(self, situation: Situation) -> Sequence[Act]:
        acts = []
        for attribute, belief in situation.beliefs.items():
            if attribute in situation.settled:
                continue
            guesses = situation.guesses.get(attribute, 0)
            cost = CONFIRM + INFORM * (1 - belief.confidence)
            if not guesses and belief.worth < min(cost, INFORM):
                continue
            if cost < INFORM and guesses < MOST_GUESSES:
                acts.append(Act("polar", attribute, belief.guesses[0].word))
            else:
                acts.append(Act("ask", attribute))
        return acts
