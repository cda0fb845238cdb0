"""The robot's answers about several objects at once: what there is, how many, and where."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from colour_learner.grounding.query import Query, Rank
from colour_learner.values import Label, SceneObject
from dialogue_manager.acts import Act
from dialogue_manager.conversation.answers import applicable_words
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.referring import place_of
from dialogue_manager.conversation.reply import Reply
from dialogue_manager.language.generation import RobotLine, listed
from dialogue_manager.language.object_names import name_labels

_MOST_KINDS = 8
"""How many kinds of object are listed aloud. The rest are only counted."""


def list_objects(robot: DialogueContext, things: Sequence[SceneObject], reply: Reply) -> None:
    kinds = Counter(_named(robot, thing) for thing in things).most_common()
    names = [f"{name} ({count} of them)" if count > 1 else name for name, count in kinds]
    if len(kinds) > _MOST_KINDS:
        names[_MOST_KINDS:] = [f"{sum(count for _, count in kinds[_MOST_KINDS:])} more"]
    reply.say(RobotLine("list_objects", detail=listed(names)) if names else RobotLine("absent"))


def count(robot: DialogueContext, query: Query, reply: Reply) -> None:
    """Say how many objects surely fit a query, and how many more may."""
    resolver = robot.resolver()
    if not (resolver.scene.objects or resolver.scene.width):  # With no picture, "0" may be wrong.
        reply.say(RobotLine("nothing_in_view"))
        return
    sure, possible, _ = resolver.select(replace(query, plural=True, count=None))
    doubtful = sum(not thing.hidden for thing in resolver.objects(possible & ~sure))
    if doubtful:
        reply.say(RobotLine("how_many_unsure", word=str(sure.sum()), detail=str(doubtful)))
    else:
        reply.say(RobotLine("how_many", word=str(sure.sum())))


def check_all(robot: DialogueContext, query: Query, questions: Sequence[Act], reply: Reply) -> None:
    """Answer whether all the objects that fit a query have the words that were asked about."""
    if unknown := [act.word or "" for act in questions if not _is_taught(robot, act)]:
        reply.say(RobotLine("unknown_word", word=" ".join(unknown)))
        return
    resolver = robot.resolver()
    group = resolver.select(replace(query, plural=True))
    labels = tuple(Label(act.attribute or "", act.word or "") for act in questions)
    fitting = resolver.select(Query(labels, plural=True))
    if not group.possible.any():
        reply.say(RobotLine("absent"))
    elif others := resolver.objects(group.sure & ~fitting.possible):
        reply.say(RobotLine("disagree"))
        if len(others) == 1 and (place := place_of(others[0], resolver)):
            reply.say(RobotLine("exception", other=place))
    else:
        reply.say(RobotLine("in_doubt" if (group.possible & ~fitting.sure).any() else "agree"))


def verify(robot: DialogueContext, object_id: str, place: Query, reply: Reply) -> None:
    """Answer whether an object is at a place, judged among all the objects."""
    resolver = robot.resolver()
    ranked = any(isinstance(each, Rank) for each in place.constraints)
    sure, possible, _ = resolver.select(replace(place, plural=not ranked))
    it = resolver.mask(lambda thing: thing.id == object_id)
    tied = ranked and possible.sum() > 1
    answer = "agree" if (it & sure).any() and not tied else "in_doubt"
    reply.say(RobotLine(answer if (it & possible).any() else "disagree"))


def _is_taught(robot: DialogueContext, act: Act) -> bool:
    return bool(act.attribute and robot.glossary.find(act.word or "", act.attribute))


def _named(robot: DialogueContext, thing: SceneObject) -> str:
    """Name an object with the robot's words for it, hedged if any is doubtful."""
    beliefs = robot.beliefs_about(thing)
    words = {
        Label(name, guess.word): sure
        for name in beliefs
        for guess, sure in applicable_words(name, beliefs[name])
    }
    if not words:
        return "something that I have no word for"
    name = name_labels(list(words), countable=True)
    return name if all(words.values()) else f"perhaps {name}"
