"""Tabular SARSA, and the paper's policy while it is learning by it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from random import Random

from dialogue_manager.policies.policy import Situation
from dialogue_manager.policies.sarsa import SarsaPolicy, dialogue_state, is_over
from dialogue_manager.policies.threshold import ConfidenceStatus

EXPLORATION = 0.2
"""The epsilon of the epsilon-greedy choice."""
DISCOUNT = 1.0
LEAST_STEP_SIZE = 0.02
"""The step size falls as 1/n to this floor, so that values follow a changing policy."""

SUCCESS = 10.0
"""The constant in the paper's R_global."""
IMPROPER = 5.0
"""The penalty for an action that is no proper response."""
ABANDONED = 15.0
"""The penalty for each attribute left unknown. It must outweigh asking, or silence would pay."""


class Sarsa:
    """A tabular SARSA agent."""

    def __init__(self, actions: Sequence[str], random: Random) -> None:
        self._actions = actions
        self._random = random
        self._values: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._updates: Counter[tuple[str, str]] = Counter()
        self._last: tuple[str, str] | None = None
        self._reward = 0.0

    def choose(self, state: str) -> str:
        """Pick an epsilon-greedy action. One never tried in this state comes first."""
        values = self._values[state]
        if self._random.random() < EXPLORATION:
            action = self._random.choice(self._actions)
        else:
            action = max(self._actions, key=lambda name: values.get(name, float("inf")))
        self._update(values.get(action, 0.0))
        self._last = state, action
        return action

    def reward(self, amount: float) -> None:
        """Credit the action that was chosen last."""
        self._reward += amount

    def end_episode(self) -> None:
        self._update(0.0)
        self._last = None

    def table(self, least_updates: int) -> dict[str, dict[str, float]]:
        """Return the values of the actions that have been tried often enough to judge."""
        table: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for (state, action), updates in sorted(self._updates.items()):
            if updates >= least_updates:
                table[state][action] = round(self._values[state][action], 2)
        return dict(table)

    def _update(self, next_value: float) -> None:
        if self._last:
            state, action = self._last
            self._updates[self._last] += 1
            step = max(LEAST_STEP_SIZE, 1 / self._updates[self._last])
            value = self._values[state].get(action, 0.0)
            target = self._reward + DISCOUNT * next_value
            self._values[state][action] = value + step * (target - value)
        self._reward = 0.0


class Trainee(SarsaPolicy):
    """One lesson's policy. The two agents outlive it, and learn from every lesson."""

    def __init__(self, threshold: Sarsa, dialogue: Sarsa, tutor_cost: Callable[[], float]) -> None:
        super().__init__(tables={})
        self._threshold_agent = threshold
        self._dialogue_agent = dialogue
        self._tutor_cost = tutor_cost
        self._paid = tutor_cost()
        self._unknown = 0

    def end_dialogue(self) -> None:
        self._pay()
        self._dialogue_agent.reward(SUCCESS - ABANDONED * self._unknown)
        self._dialogue_agent.end_episode()

    def _threshold_action(self, state: str) -> str:
        return self._threshold_agent.choose(state)

    def _dialogue_action(
        self, situation: Situation, statuses: Mapping[str, ConfidenceStatus]
    ) -> str | None:
        self._unknown = sum(known is not ConfidenceStatus.KNOWN for known in statuses.values())
        if is_over(statuses):
            self.end_dialogue()
            return None
        self._pay()
        action = self._dialogue_agent.choose(dialogue_state(situation, statuses))
        if not _is_proper(action, situation, statuses):
            self._dialogue_agent.reward(-IMPROPER)
        return action

    def _pay(self) -> None:
        """Charge the tutor's cost to the action that caused it. The charges sum to R_global's."""
        cost = self._tutor_cost()
        self._dialogue_agent.reward(self._paid - cost)
        self._paid = cost


def _is_proper(action: str, situation: Situation, statuses: Mapping[str, ConfidenceStatus]) -> bool:
    """Tell whether an action is a sensible response, and not about something already known."""
    kind, *scope = action.split()
    if not scope:
        questioned = any(act.act in ("ask", "retry") for act in situation.tutor_acts)
        return not questioned and (kind == "listen" or bool(situation.tutor_acts))
    return all(statuses[name] is not ConfidenceStatus.KNOWN for name in scope)
