"""The 2017 paper's hierarchical policy: one MDP moves the threshold and another talks."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from dialogue_manager.acts import Act
from dialogue_manager.policies.policy import Policy, Situation
from dialogue_manager.policies.threshold import (
    OBJECTS_PER_STEP,
    START_THRESHOLD,
    ConfidenceStatus,
    rule_based_move,
    status,
)

TABLES_FILE = Path(__file__).with_name("sarsa_tables.json")

LOWEST_THRESHOLD = 0.65
"""The bottom of the range in which the threshold MDP may move."""
BINS = 50
"""The threshold MDP's state counts steps of `OBJECTS_PER_STEP` objects, up to this many."""
THRESHOLD_ACTIONS = {"keep": 0.0, "raise": 0.05, "lower": -0.05}

PAPER_ATTRIBUTES = ("colour", "shape")
_SCOPES = ("colour", "shape", "colour shape")
DIALOGUE_ACTIONS = (
    *(f"{act} {scope}" for act in ("ask", "polar", "inform") for scope in _SCOPES),
    "ack",
    "listen",
)

QTable = Mapping[str, Mapping[str, float]]
"""The value of each action, by state."""


@cache
def shipped_tables() -> Mapping[str, QTable]:
    return json.loads(TABLES_FILE.read_text(encoding="utf-8"))


class SarsaPolicy(Policy):
    """Follows the trained tables greedily.

    In a state that training did not meet it keeps its threshold and asks by the paper's rule.
    """

    def __init__(self, seed: int = 0, tables: Mapping[str, QTable] | None = None) -> None:
        super().__init__(seed)
        self._tables = shipped_tables() if tables is None else tables
        self.threshold = START_THRESHOLD
        self._objects = 0
        self._marks: list[bool] = []
        self._last_accuracy = 0.0

    def begin(self) -> None:
        if self._objects and self._objects % OBJECTS_PER_STEP == 0:
            step = min(self._objects // OBJECTS_PER_STEP, BINS - 1)
            state = f"{step} {self.threshold:.2f} {self._delta_accuracy():+d}"
            change = THRESHOLD_ACTIONS[self._threshold_action(state) or "keep"]
            moved = round(self.threshold + change, 2)
            self.threshold = min(START_THRESHOLD, max(LOWEST_THRESHOLD, moved))
        self._objects += 1

    def observe(self, attribute: str, guessed_right: bool) -> None:
        self._marks.append(guessed_right)

    def decide(self, situation: Situation) -> Sequence[Act]:
        statuses = {
            name: status(situation, name, self.threshold)
            if name in situation.beliefs
            else ConfidenceStatus.KNOWN
            for name in PAPER_ATTRIBUTES
        }
        by_rule = rule_based_move(situation, self.threshold)
        action = self._dialogue_action(situation, statuses)
        if action is None:
            return by_rule
        others = [act for act in by_rule if act.attribute not in PAPER_ATTRIBUTES]
        return [*_acts(action, situation, statuses), *others]

    def _threshold_action(self, state: str) -> str | None:
        return self._best("threshold", state)

    def _dialogue_action(
        self, situation: Situation, statuses: Mapping[str, ConfidenceStatus]
    ) -> str | None:
        if is_over(statuses):
            return None
        return self._best("dialogue", dialogue_state(situation, statuses))

    def _best(self, table: str, state: str) -> str | None:
        values = self._tables[table].get(state, {})
        return max(values, key=values.__getitem__, default=None)

    def _delta_accuracy(self) -> int:
        """Return the sign of the change in accuracy since the last step: the paper's Equation 1."""
        if not self._marks:
            return 0
        before, now = self._last_accuracy, sum(self._marks) / len(self._marks)
        self._last_accuracy, self._marks = now, []
        return (now > before) - (now < before)


def is_over(statuses: Mapping[str, ConfidenceStatus]) -> bool:
    return all(known is ConfidenceStatus.KNOWN for known in statuses.values())


def dialogue_state(situation: Situation, statuses: Mapping[str, ConfidenceStatus]) -> str:
    """Encode the paper's C_state, S_state, preDAts and preContext as a key of the table."""
    tutor_acts = " ".join(sorted({act.act for act in situation.tutor_acts}))
    context = " ".join(name for name in PAPER_ATTRIBUTES if name in situation.discussed)
    return f"{statuses['colour']:d} {statuses['shape']:d} | {tutor_acts} | {context}"


def _acts(action: str, situation: Situation, statuses: Mapping[str, ConfidenceStatus]) -> list[Act]:
    """Turn an action of the dialogue MDP into acts."""
    kind, *scope = action.split()
    if not scope:
        return [Act(kind)]
    acts = []
    for name in scope:
        if name not in situation.beliefs:
            continue
        guesses = situation.beliefs[name].guesses
        if kind == "ask":
            acts.append(Act("ask", name))
        elif not guesses or (kind == "inform" and statuses[name] is ConfidenceStatus.UNKNOWN):
            acts.append(Act("do_not_know", name))
        else:
            sure = kind == "inform" and statuses[name] is ConfidenceStatus.KNOWN
            acts.append(Act("inform" if sure else "polar", name, guesses[0].word))
    return acts
