"""Resolve self-corrections: "a green... no wait, red circle" says red and circle."""

from collections.abc import Sequence
from typing import NamedTuple

from dialogue_manager.acts import VERDICTS, Act, ActType
from dialogue_manager.language.lexicon import is_vague
from dialogue_manager.language.meaning import Context
from dialogue_manager.language.verdicts import STATING

REPAIR, RETRACT = Act("(repair)"), Act("(retract)")
"""Marks for "I mean", which needs a replacement, and "no wait", which does not."""
_NO = Act(ActType.REJECT)


class Said(NamedTuple):
    """An act, with the sentence and clause that it came from."""

    act: Act
    sentence: int = 0
    attribute_guessed: bool = False
    """Its attribute was only a guess, so a correction may be of any earlier word."""
    clause: int = 0
    adds: bool = False
    """It stands beside other words of its attribute, as a second colour or a trait does."""


def repaired(said: Sequence[Said], context: Context) -> list[Act]:
    """Return the acts that still stand after the turn's self-corrections."""
    kept: list[Said] = []
    repairing = False
    for index, item in enumerate(said):
        following = [later.act for later in said[index + 1 :] if later.act not in (REPAIR, RETRACT)]
        if item.act in (REPAIR, RETRACT) or (item.act == _NO and _takes_back(kept, following)):
            repairing = bool(kept)
            if not kept:
                kept += _against_last_turn(item.act, following, context)
            elif item.act != REPAIR and not following:
                kept = _withdrawn(kept, context)
            continue
        if item.act.act in (ActType.INFORM, ActType.ACK, ActType.REJECT):
            # "Red? Yes." The question only echoed the robot's.
            kept = [
                k
                for k in kept
                if k.act.act != ActType.POLAR or not _echoes(k.act, item.act, context)
            ]
        if item.act.act == ActType.INFORM:  # "What is this? It's a mug."
            answered = (Act(ActType.ASK), Act(ActType.ASK, item.act.attribute), Act(ActType.WAIT))
            kept = [k for k in kept if k.act not in answered]
        if repairing:
            alone = sum(other.clause == item.clause for other in said) == 1
            kept, item = _corrected(kept, item, alone)
            repairing = index + 1 < len(said) and said[index + 1].clause == item.clause
        kept = [earlier for earlier in kept if not _overrides(item, earlier)]
        kept.append(item)
    return [item.act for item in kept]


def _takes_back(kept: Sequence[Said], following: Sequence[Act]) -> bool:
    """Tell whether a no is about the tutor's own last words: "it's red, no, blue"."""
    if not kept or kept[-1].act.act != ActType.INFORM:
        return False
    if not following:
        return True
    last = next(k.clause for k in reversed(kept))
    attributes = {k.act.attribute for k in kept if k.clause == last}
    return any(
        act.act in STATING and (None in attributes or act.attribute in (None, *attributes))
        for act in following
    )


def _against_last_turn(mark: Act, following: Sequence[Act], context: Context) -> list[Said]:
    """Interpret a correction that opens a turn, and so is about the turn before."""
    informs = [act for act in following if act.act == ActType.INFORM]
    if mark == RETRACT and not following:
        return [Said(Act(ActType.WAIT))]
    if mark == RETRACT and informs:
        return [Said(_NO)]
    return [
        Said(Act(ActType.REJECT, act.attribute, context.told[act.attribute]))
        for act in informs
        if act.attribute and context.told.get(act.attribute, act.word) != act.word
    ]


def _withdrawn(kept: list[Said], context: Context) -> list[Said]:
    """Drop the last clause, after a "no wait" with no replacement."""
    last = kept[-1]
    rest = [item for item in kept if item.clause != last.clause]
    if last.act.act == ActType.INFORM and last.act.word in context.proposed.values():
        return [*kept[:-1], Said(Act(ActType.REJECT, last.act.attribute, last.act.word))]
    return rest or [Said(Act(ActType.WAIT))]


def _echoes(question: Act, answer: Act, context: Context) -> bool:
    return (
        question.word in context.proposed.values()
        or answer.act != ActType.INFORM
        or (answer.attribute == question.attribute)
    )


def _corrected(kept: list[Said], item: Said, alone: bool) -> tuple[list[Said], Said]:
    """Drop what the item replaces. One new word in place of one other keeps its attribute."""
    earlier = [k for k in kept if k.clause != item.clause]
    if not earlier:
        return kept, item
    act, last = item.act, earlier[-1]
    attributes = [k.act.attribute for k in kept if k.clause == last.clause]
    if (
        act.act == last.act.act == ActType.INFORM
        and alone
        and len(attributes) == 1
        and not act.attribute
    ):
        item = item._replace(act=Act(ActType.INFORM, last.act.attribute, act.word))
    matched = item.act.attribute is not None and item.act.attribute in attributes

    def replaced(old: Said) -> bool:
        if old.act.act in VERDICTS and not old.act.word:
            if act.act == ActType.INFORM:
                return old is last and old.act == Act(ActType.ACK)
            return old is last and act.act in VERDICTS and act.attribute == old.act.attribute
        if old.act.act != act.act and not {old.act.act, act.act} <= set(STATING):
            return False
        same = old.act.attribute == item.act.attribute or old.act.word == act.word
        return same or (
            old.clause == last.clause and old.attribute_guessed and not (matched and alone)
        )

    return [k for k in kept if k not in earlier or not replaced(k)], item


def _overrides(new: Said, old: Said) -> bool:
    """Tell whether a word gives way, with no mark, to its denial or to another in its sentence."""
    acts = {new.act.act, old.act.act}
    if not new.act.word or not acts <= {"inform", "reject"}:
        return False
    if new.act.word == old.act.word:
        return new.act.attribute is not None and old.act.attribute in (None, new.act.attribute)
    same_attribute = new.act.attribute is not None and new.act.attribute == old.act.attribute
    replaces = new.sentence == old.sentence or is_vague(old.act.word or "")
    return acts == {"inform"} and same_attribute and replaces and not (new.adds or old.adds)
