"""Work out which object the tutor means, and ask when several fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from colour_learner.grounding.discrimination import best_question, reference_to
from colour_learner.grounding.query import Query
from colour_learner.grounding.resolver import Resolver
from colour_learner.values import Belief, Finding, FindStatus, SceneObject
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.reply import Reply
from dialogue_manager.conversation.topic import Topic
from dialogue_manager.language.describing import describe
from dialogue_manager.language.generation import RobotLine, listed
from dialogue_manager.language.lexicon import NOUN
from dialogue_manager.language.reference import Reference

_MOST_PLACES = 3
"""With more objects than this, the robot gives their number and not their places."""


@dataclass(frozen=True)
class WhichQuestion:
    """The robot has asked whether `reference` meant one of the `offered` objects."""

    reference: Reference
    candidates: frozenset[str]
    offered: frozenset[str]

    def narrowed(self, answer: bool | Reference) -> Reference:
        """Narrow the reference down by a yes, a no or a further phrase."""
        query = self.reference.query
        if isinstance(answer, bool):
            query = among(query, self.offered if answer else self.candidates - self.offered)
        elif answer.query == Query(seen_by=answer.query.seen_by) and answer.query.seen_by:
            query = replace(query, seen_by=answer.query.seen_by)
        else:
            query = replace(answer.query, among=among(query, self.candidates))
        return replace(self.reference, query=query)


def among(query: Query, ids: frozenset[str]) -> Query:
    """Restrict a query to some objects. Its words are kept, in case the objects have changed."""
    return Query(query.labels, only=ids)


def referent(
    robot: DialogueContext, topic: Topic | None, reference: Reference, teaches: bool, reply: Reply
) -> SceneObject | Topic | WhichQuestion | None:
    """Find what a question or a lesson is about. If that is not clear, ask or say why."""
    if topic and topic is not robot.attention.current:  # It was said of an earlier scene.
        if reference.located:
            reply.decline(RobotLine("no_such_object"), f"{reference.text} is no longer in view")
        return None if reference.located else topic
    resolver = robot.resolver(topic)
    finding = resolver.resolve(reference.query)
    things = [match.object for match in finding.matches]
    if reference.unknown:  # "The mug on the left" can be resolved before "mug" is known.
        placed = reference.located and reference.nameable
        things = [
            thing for thing in things if placed and not thing.beliefs.get(NOUN, Belief()).sure
        ]
    if len(things) == 1 and things[0].view:
        chosen = reference.query.only or (topic and things[0].id == topic.id)
        if chosen or finding.status is FindStatus.FOUND:
            return things[0]
    if things:
        return ask_which(reference, finding, resolver, reply)
    if topic and _may_be_the_topic(robot, topic, reference, teaches):
        return topic
    if not resolver.scene.objects:
        reply.decline(RobotLine("nothing_in_view"), "no object is in view")
    elif reference.unknown:
        reply.say(unknown_words(reference))
    else:
        line = RobotLine("no_such_object" if reference.located else "absent")
        reply.decline(line, f'no object fits "{reference.text}"' if teaches else "")
    return None


def _may_be_the_topic(
    robot: DialogueContext, topic: Topic, reference: Reference, teaches: bool
) -> bool:
    """Tell whether a phrase that fits no object is teaching new words for the topic.

    There are three signs: only one object is in view, the sentence teaches, and it has an unknown
    word. With just two, the phrase must also not contradict a word that the topic is known by.
    """
    if reference.located or reference.query.only is not None or not reference.nameable:
        return False
    signs = (len(robot.attention.objects) == 1) + teaches + bool(reference.unknown)
    if signs != 2:  # With all three, a new word may be a finer one: "the apple" of a known ball.
        return signs == 3
    robot.refresh(topic)
    words = {label.attribute: label.word for label in reference.query.labels}
    words |= {NOUN: reference.unknown[-1]} if reference.unknown else {}
    return all(topic.known_as(name) in (None, word) for name, word in words.items())


def place_of(thing: SceneObject, resolver: Resolver) -> str | None:
    """Describe where an object is, as in "the one on the left"."""
    query = reference_to(thing, resolver)
    return describe(query) if query else None


def ask_which(
    reference: Reference, finding: Finding, resolver: Resolver, reply: Reply
) -> WhichQuestion | None:
    """Ask the yes/no question that best tells the candidates apart, if there is one."""
    candidates = [match.object for match in finding.matches if match.object.view]
    question = candidates and best_question(candidates, reference.query.labels, resolver)
    if not question:
        reply.say(RobotLine("cannot_tell", detail=finding.reason or "they are too alike"))
        return None
    if finding.status is FindStatus.AMBIGUOUS and not any(
        line.phrase == "ambiguous" for line in reply.lines
    ):
        reply.say(RobotLine("ambiguous", detail=f"I see {len(candidates)}"))
    reply.say(RobotLine("which", other=describe(question[0])))
    return WhichQuestion(reference, frozenset(thing.id for thing in candidates), question[1])


def say_places(things: Sequence[SceneObject], resolver: Resolver, reply: Reply) -> None:
    places = [place_of(thing, resolver) for thing in things] if len(things) <= _MOST_PLACES else []
    detail = listed([place or "another" for place in places]) if places else f"I see {len(things)}"
    reply.say(RobotLine("ambiguous", detail=detail))


def unknown_words(reference: Reference) -> RobotLine:
    return RobotLine("unknown_word", word=" ".join(reference.unknown))
