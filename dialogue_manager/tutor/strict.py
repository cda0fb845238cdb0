"""The strict tutor: it answers every question of a turn in one reply, and says nothing else."""

from collections.abc import Mapping, Sequence

from colour_learner.attributes import AND, is_asked, words_in
from dialogue_manager import costs
from dialogue_manager.acts import OPEN_QUESTIONS, Act, ActType


def answer_strictly(robot_acts: Sequence[Act], truth: Mapping[str, str]) -> tuple[str, float]:
    """Return the reply and its cost. A sentence that answers two questions is paid for once."""
    sentences: dict[str, float] = {}
    for act in robot_acts:
        sentences.update(_answer(act, truth))
    return " ".join(sentences), sum(sentences.values())


def volunteer(robot_acts: Sequence[Act], truth: Mapping[str, str]) -> tuple[str, float]:
    """Give the words that the robot never asks for and has not said, with their cost."""
    said = {(act.attribute, act.word) for act in robot_acts}
    sentences = [
        f"the {attribute} is {word}."
        for attribute in truth
        for word in words_in(attribute, truth[attribute])
        if not is_asked(attribute) and (attribute, word) not in said
    ]
    return " ".join(sentences), costs.INFORM * len(sentences)


def named_attributes(word: str | None, truth: Mapping[str, str]) -> list[str]:
    """Find the attributes whose word the robot is asking about, whole or in part."""
    whole = [attribute for attribute in truth if truth[attribute] == word]
    parts = set((word or "").split())
    return whole or [name for name in truth if parts & set(truth[name].split())] or list(truth)


def _answer(act: Act, truth: Mapping[str, str]) -> dict[str, float]:
    """Answer one act, as sentences with their costs."""
    if act.act == ActType.CLARIFY_REQUEST:
        named = named_attributes(act.word, truth)
        return {f"{truth[attribute]} is the {attribute}.": costs.CONFIRM for attribute in named}
    if act.act not in (*OPEN_QUESTIONS, ActType.POLAR):
        return {}
    if act.other:  # It is about another object, whose words the tutor has not been given.
        return {"i don't know.": 0.0}
    if act.attribute and act.attribute not in truth:
        return {f"i don't know the {act.attribute}.": 0.0}
    asked = [act.attribute] if act.attribute else [name for name in truth if is_asked(name)]
    told = {f"the {attribute} is {truth[attribute]}.": costs.INFORM for attribute in asked}
    if act.act != ActType.POLAR or not act.attribute:
        return told
    words = words_in(act.attribute, truth[act.attribute])
    if act.word == truth[act.attribute] or act.word in words:
        others = [word for word in words if word not in (act.word or "").split(AND)]
        more = {f"it is also {word}.": costs.INFORM for word in others if is_asked(act.attribute)}
        return {f"the {act.attribute} is right.": costs.CONFIRM, **more}
    wrong = {f"the {act.attribute} is wrong.": costs.CONFIRM}
    return wrong | told if is_asked(act.attribute) else wrong
