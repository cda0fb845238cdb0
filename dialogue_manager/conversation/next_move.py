"""Choose the robot's next move: its pending checks first, then whatever the policy decides."""

from collections.abc import Iterator, Sequence

from colour_learner.attributes import ATTRIBUTES
from colour_learner.values import Guess, Label
from dialogue_manager.acts import OPEN_QUESTIONS, QUESTIONS, Act, ActType
from dialogue_manager.conversation.answers import statement
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.referring import place_of
from dialogue_manager.conversation.reply import Reply
from dialogue_manager.conversation.topic import Floor, Topic
from dialogue_manager.language.generation import RobotLine
from dialogue_manager.policies.policy import Situation

MOST_ASKINGS = 3
"""How often the same question is asked about one object before the robot gives up."""


def move(
    robot: DialogueContext, topic: Topic, heard: Sequence[Act], reply: Reply, now: float
) -> None:
    """Add the robot's next move to the reply. This may make another object the topic."""
    if _ask_checks(topic, reply):
        return
    if not topic.contrast_only and _follow_policy(robot, topic, heard, reply, now):
        return
    if _ask_for_the_right_words(robot, topic, reply):
        return
    attention = robot.attention
    if reply.collect_views_for or not attention.may_switch_objects or len(attention.objects) < 2:
        return
    thing = attention.scene.object(robot.policy.choose(attention.scene))
    if thing is None or thing.view is None or thing.id in attention.visited:
        return
    if place := place_of(thing, robot.resolver()):
        reply.say(RobotLine("focus", other=place))
        _follow_policy(robot, robot.turn_to(thing, now), (), reply, now)


def ask_again(topic: Topic, floor: Floor, reply: Reply) -> None:
    """Repeat the open questions that the tutor has not answered."""
    for act in floor.questions:
        if act.act in OPEN_QUESTIONS and _count_use(topic, act):
            reply.say(
                RobotLine(act.act, act.attribute) if act.attribute else RobotLine("what_is_wrong")
            )


def refund_unanswered_guesses(topic: Topic, floor: Floor) -> None:
    """Stop a guess that got no answer from counting against the policy's allowance."""
    for attribute, word in floor.guessed.items():
        answered = attribute in topic.told or Label(attribute, word) in topic.denied
        if not answered and attribute not in floor.checks and topic.guesses[attribute]:
            topic.guesses[attribute] -= 1


def _ask_for_the_right_words(robot: DialogueContext, topic: Topic, reply: Reply) -> bool:
    """Ask for a replacement for each word that the tutor has just retracted."""
    lines = [
        RobotLine("ask", name)
        for name in topic.unsettled
        if name in reply.retracted and name in robot.asked
    ]
    return sum(_say(line, topic, reply) for line in lines) > 0


def _ask_checks(topic: Topic, reply: Reply) -> bool:
    """Ask the pending checks, or which attribute a new word names. Return whether it asked."""
    lines = [check.question for check in reply.checks.values()]
    if reply.unplaced and not lines:
        # After a no to "is it the colour?", the same word comes round with the next attribute.
        word = reply.unplaced[0]
        asked = (name for name in topic.beliefs if ATTRIBUTES[name].asked)
        options = [name for name in asked if Label(name, word) not in topic.denied]
        lines = [RobotLine("clarify_request", name, word) for name in options[:1]]
    lines = [line for line in lines if _count_use(topic, line.act)]
    for line in lines:
        reply.say(line)
    return bool(lines)


def _count_use(topic: Topic, act: Act, most: int = MOST_ASKINGS) -> bool:
    """Count one more use of an act, and tell whether it is still within the limit."""
    topic.times_said[act] += 1
    return topic.times_said[act] <= most


def _follow_policy(
    robot: DialogueContext, topic: Topic, heard: Sequence[Act], reply: Reply, now: float
) -> bool:
    """Say what the policy decides, and return whether the robot now waits for the tutor."""
    attention = robot.attention
    others = {
        thing.id: robot.teachable(thing.beliefs, thing.view)
        for thing in (attention.objects if attention.may_switch_objects else ())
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
    decided = robot.policy.decide(situation)
    lines = list(_policy_lines(decided, topic))
    wanted = [act.attribute for act in heard if act.act == ActType.FOCUS and act.attribute]
    if wanted and wanted[-1] in topic.unsettled:
        lines = [n for n in lines if n.attribute == wanted[-1]] or [RobotLine("ask", wanted[-1])]
    elif topic.not_both:
        lines = lines[:1]
    waits = False
    for line in lines:
        waits |= _say(line, topic, reply)
    contrasts = (act for act in decided if act.act == "contrast" and act.other in others)
    return waits or any(_ask_contrast(robot, topic, act, reply, now) for act in contrasts)


def _policy_lines(decided: Sequence[Act], topic: Topic) -> Iterator[RobotLine]:
    """Turn a policy's acts into lines about the topic's unsettled attributes."""
    for act in decided:
        if act.act in (ActType.ACK, ActType.LISTEN):
            yield RobotLine(act.act)
            continue
        for attribute in topic.unsettled:
            if act.attribute not in (None, attribute):
                continue
            guesses = topic.belief(attribute).guesses
            guess = next((g for g in guesses if act.word in (None, g.word)), None)
            if guess is None and act.word and Label(attribute, act.word) not in topic.denied:
                guess = Guess(act.word, 0.0)
            if not (
                ATTRIBUTES[attribute].asked
                or (guess and act.attribute and act.act == ActType.POLAR)
            ):
                continue
            if act.act in OPEN_QUESTIONS:
                yield RobotLine(act.act, attribute)
            elif act.act == ActType.POLAR:
                yield (
                    RobotLine("polar", attribute, guess.word)
                    if guess
                    else RobotLine("ask", attribute)
                )
            elif act.act == ActType.INFORM:
                sure = topic.beliefs[attribute].sure
                yield (
                    statement(attribute, guess, sure)
                    if guess
                    else RobotLine("do_not_know", attribute)
                )


def _say(line: RobotLine, topic: Topic, reply: Reply) -> bool:
    """Say a line unless it has been said too often, and return whether it awaits an answer."""
    act = line.act
    if act.act == ActType.ACK:
        if not reply.lines:
            reply.say(line)
        return False
    if not _count_use(topic, act, 1 if act.act == ActType.INFORM else MOST_ASKINGS):
        return False
    reply.say(line)
    if act.attribute:
        topic.discussed.add(act.attribute)
        topic.guesses[act.attribute] += act.act == ActType.POLAR
    return act.act in (*QUESTIONS, ActType.LISTEN)


def _ask_contrast(robot: DialogueContext, topic: Topic, act: Act, reply: Reply, now: float) -> bool:
    """Ask whether another object shares the word just taught, and return whether it asked."""
    attention = robot.attention
    thing = attention.scene.object(act.other)
    place = thing and place_of(thing, robot.resolver())
    if not (thing and thing.view and place and act.attribute and act.word):
        return False
    if thing.id in attention.visited or not _count_use(topic, Act("contrast"), 1):
        return False
    beliefs = robot.beliefs_about(thing)
    attention.turn_to(thing, beliefs, now).contrast_only = True
    attention.visited.discard(thing.id)
    reply.say(RobotLine("contrast", act.attribute, act.word, place))
    return True
