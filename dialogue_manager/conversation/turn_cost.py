"""The tutor's effort in one turn."""

from collections.abc import Sequence

from dialogue_manager import costs
from dialogue_manager.acts import VERDICTS, Act, ActType
from dialogue_manager.conversation.topic import Floor


def cost_of(heard: Sequence[Act], floor: Floor) -> float:
    """Add up the costs of the tutor's acts. A no with the right word counts as one correction."""
    corrected = {a.attribute for a in heard if a.act == ActType.INFORM} & floor.stated.keys()
    corrected &= {act.attribute for act in heard if act.act == ActType.REJECT}
    total = costs.CORRECT * len(corrected)
    for act in heard:
        if act.attribute in corrected:
            continue
        if act.act == ActType.INFORM:
            total += costs.INFORM
        elif act.act == ActType.CLARIFY or (act.act in VERDICTS and (act.attribute or floor.acts)):
            total += costs.CONFIRM
    return total
