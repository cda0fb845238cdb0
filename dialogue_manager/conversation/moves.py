"""The robot's own next move: its checks first, then whatever the policy decides."""

from collections.abc import Iterator, Sequence

from colour_learner.values import Guess, Label
from dialogue_manager.acts import OPEN_QUESTIONS, QUESTIONS, Act
from dialogue_manager.conversation.answers import statement
from dialogue_manager.conversation.mind import Mind
from dialogue_manager.conversation.places import place_of
from dialogue_manager.conversation.reply import Reply
from dialogue_manager.conversation.topic import Floor, Topic
from dialogue_manager.language.generation import Line
from dialogue_manager.policies.policy import Situation

MOST_ASKINGS = 3
"""Of the same question about the same object. Then the robot lets it go."""


def move(mind: Mind, topic: Topic, heard: Sequence[Act], reply: Reply, now: float) -> None:
    """It may turn the robot's attention to another object."""
    if _doubts(topic, reply):
        return
    if not topic.aside and _follow_policy(mind, topic, heard, reply, now):
        return
    attention = mind.attention
    if not attention.roams or len(attention.objects) < 2:
        return
    thing = attention.scene.object(mind.policy.choose(attention.scene))
    if thing is None or thing.view is None or thing.id in attention.visited:
        return
    if place := place_of(thing, attention.objects):
        reply.say(Line("focus", other=place))
        _follow_policy(mind, mind.turn_to(thing, now), (), reply, now)


def refund(topic: Topic, floor: Floor) -> None:
    """A guess that got no answer does not count against the policy's allowance."""
    for attribute, word in floor.guessed.items():
        answered = attribute in topic.told or Label(attribute, word) in topic.denied
        if not answered and attribute not in floor.checks and topic.guesses[attribute]:
            topic.guesses[attribute] -= 1


def _doubts(topic: Topic, reply: Reply) -> bool:
    lines = [check.question for check in reply.checks.values()]
    if reply.unplaced and not lines:
        # After a no to "is it the colour?", the same word comes round with the next attribute.
        word = reply.unplaced[0]
        options = [name for name in topic.beliefs if Label(name, word) not in topic.denied]
        lines = [Line("clarify_request", name, word) for name in options[:1]]
    lines = [line for line in lines if _within_patience(topic, line.act)]
    for line in lines:
        reply.say(line)
    return bool(lines)


def _within_patience(topic: Topic, act: Act, most: int = MOST_ASKINGS) -> bool:
    topic.times_said[act] += 1
    return topic.times_said[act] <= most


def _follow_policy(
    mind: Mind, topic: Topic, heard: Sequence[Act], reply: Reply, now: float
) -> bool:
    """Whether the robot now waits for the tutor."""
    attention = mind.attention
    others = {
        thing.id: mind.taught(thing.beliefs, thing.view)
        for thing in (attention.objects if attention.roams else ())
        if thing.view and thing.id != topic.id
    }
    beliefs = {attribute: topic.belief(attribute) for attribute in topic.beliefs}
    situation = Situation(
        beliefs,
        topic.settled,
        dict(topic.guesses),
        tuple(heard),
        frozenset(topic.discussed),
        others,
    )
    decided = mind.policy.decide(situation)
    lines = list(_lines(decided, topic))
    wanted = [act.attribute for act in heard if act.act == "focus" and act.attribute]
    if wanted and wanted[-1] in topic.unsettled:
        lines = [n for n in lines if n.attribute == wanted[-1]] or [Line("ask", wanted[-1])]
    elif topic.not_both:
        lines = lines[:1]
    waits = False
    for line in lines:
        waits |= _voice(line, topic, reply)
    contrasts = (act for act in decided if act.act == "contrast" and act.other in others)
    return waits or any(_contrast(mind, topic, act, reply, now) for act in contrasts)


def _lines(decided: Sequence[Act], topic: Topic) -> Iterator[Line]:
    for act in decided:
        if act.act in ("ack", "listen"):
            yield Line(act.act)
            continue
        for attribute in topic.unsettled:
            if act.attribute not in (None, attribute):
                continue
            guesses = topic.belief(attribute).guesses
            guess = next((g for g in guesses if act.word in (None, g.word)), None)
            if guess is None and act.word and Label(attribute, act.word) not in topic.denied:
                guess = Guess(act.word, 0.0)
            if act.act in OPEN_QUESTIONS:
                yield Line(act.act, attribute)
            elif act.act == "polar":
                yield Line("polar", attribute, guess.word) if guess else Line("ask", attribute)
            elif act.act == "inform":
                yield statement(attribute, guess) if guess else Line("do_not_know", attribute)


def _voice(line: Line, topic: Topic, reply: Reply) -> bool:
    act = line.act
    if act.act == "ack":
        if not reply.lines:
            reply.say(line)
        return False
    if not _within_patience(topic, act, 1 if act.act == "inform" else MOST_ASKINGS):
        return False
    reply.say(line)
    if act.attribute:
        topic.discussed.add(act.attribute)
        topic.guesses[act.attribute] += act.act == "polar"
    return act.act in (*QUESTIONS, "listen")


def _contrast(mind: Mind, topic: Topic, act: Act, reply: Reply, now: float) -> bool:
    attention = mind.attention
    thing = attention.scene.object(act.other)
    place = thing and place_of(thing, attention.objects)
    if not (thing and thing.view and place and act.attribute and act.word):
        return False
    if thing.id in attention.visited or not _within_patience(topic, Act("contrast"), 1):
        return False
    beliefs = mind.taught(mind.knowledge.believe(thing.view), thing.view)
    attention.turn_to(thing, beliefs, now).aside = True
    attention.visited.discard(thing.id)
    reply.say(Line("contrast", act.attribute, act.word, place))
    return True
