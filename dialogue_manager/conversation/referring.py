"""Which object the tutor means, and the question that the robot asks when several fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from colour_learner.grounding.discrimination import best_question, reference_to
from colour_learner.grounding.query import Query
from colour_learner.grounding.resolver import Resolver
from colour_learner.values import Finding, FindStatus, SceneObject
from dialogue_manager.conversation.reply import Reply
from dialogue_manager.language.describing import describe
from dialogue_manager.language.generation import Line, listed
from dialogue_manager.language.reference import Reference

_MOST_PLACES = 3
"""More than these are counted, not listed."""


@dataclass(frozen=True)
class Choice:
    """The robot has asked whether `reference` meant one of the `offered` objects."""

    reference: Reference
    candidates: frozenset[str]
    offered: frozenset[str]

    def narrowed(self, answer: bool | Reference) -> Reference:
        """The reference again, in the light of a yes, a no or a further phrase."""
        query = self.reference.query
        if isinstance(answer, bool):
            query = among(query, self.offered if answer else self.candidates - self.offered)
        elif answer.query == Query(seen_by=answer.query.seen_by) and answer.query.seen_by:
            query = replace(query, seen_by=answer.query.seen_by)
        else:
            query = replace(answer.query, among=among(query, self.candidates))
        return replace(self.reference, query=query)


def among(query: Query, ids: frozenset[str]) -> Query:
    """Its places have had their say. Its words must still fit, in case the objects have changed."""
    return Query(query.labels, only=ids)


def place_of(thing: SceneObject, resolver: Resolver) -> str | None:
    """The robot's own phrase for it: "the one on the left"."""
    query = reference_to(thing, resolver)
    return describe(query) if query else None


def ask_which(
    reference: Reference, finding: Finding, resolver: Resolver, reply: Reply
) -> Choice | None:
    """Asks the yes/no question that best tells the candidates apart, if there is one."""
    candidates = [match.object for match in finding.matches if match.object.view]
    question = candidates and best_question(candidates, reference.query.labels, resolver)
    if not question:
        reply.say(Line("cannot_tell", detail=finding.reason or "they are too alike"))
        return None
    if finding.status is FindStatus.AMBIGUOUS and not any(
        line.phrase == "ambiguous" for line in reply.lines
    ):
        reply.say(Line("ambiguous", detail=f"I see {len(candidates)}"))
    reply.say(Line("which", other=describe(question[0])))
    return Choice(reference, frozenset(thing.id for thing in candidates), question[1])


def say_places(things: Sequence[SceneObject], resolver: Resolver, reply: Reply) -> None:
    places = [place_of(thing, resolver) for thing in things] if len(things) <= _MOST_PLACES else []
    detail = listed([place or "another" for place in places]) if places else f"I see {len(things)}"
    reply.say(Line("ambiguous", detail=detail))


def unknown_words(reference: Reference) -> Line:
    return Line("unknown_word", word=" ".join(reference.unknown))
