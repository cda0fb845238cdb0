"""The robot's answers about an object, hedged in step with its confidence."""

from collections.abc import Sequence

from colour_learner.values import Guess
from dialogue_manager.acts import Act
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.reply import Reply
from dialogue_manager.conversation.topic import Topic
from dialogue_manager.language.generation import Line

SURE, LIKELY, EVEN = 0.9, 0.7, 0.5


def statement(attribute: str, guess: Guess, sure: bool) -> Line:
    """It is plain only if the object also looks like the word's own examples."""
    if guess.confidence >= SURE and sure:
        return Line("inform", attribute, guess.word)
    hedge = "likely" if guess.confidence >= LIKELY else "unsure"
    return Line(f"inform_{hedge}", attribute, guess.word)


def description(topic: Topic) -> list[Line]:
    """What the robot says of an object that it has no question about."""
    beliefs = {name: belief for name, belief in topic.beliefs.items() if belief.answer}
    sure = all(belief.sure and belief.confidence >= SURE for belief in beliefs.values())
    phrase = "describe" if sure else "describe_likely"
    return [Line(phrase, name, belief.guesses[0].word) for name, belief in beliefs.items()]


def answer(robot: DialogueContext, topic: Topic, questions: Sequence[Act], reply: Reply) -> None:
    robot.refresh(topic)
    lines: dict[str, Line] = {}
    verdicts, doubted = set(), False
    for question in questions:
        if question.word and not question.attribute:
            reply.say(Line("unknown_word", word=question.word))
        for attribute in [question.attribute] if question.attribute else topic.beliefs:
            if attribute not in topic.beliefs:
                reply.say(robot.excuse(attribute)[0])
                continue
            topic.discussed.add(attribute)
            guess = _best(topic, attribute, question.word)
            if guess:
                sure = attribute in topic.told or topic.beliefs[attribute].sure
                lines[attribute] = statement(attribute, guess, sure)
                doubted |= not sure
            else:
                lines[attribute] = Line("do_not_know" if robot.learning else "no_answer", attribute)
            if question.word and question.attribute:
                known = robot.glossary.find(question.word, attribute)
                verdicts.add(guess.word == question.word if guess and known else None)
                if not known:
                    reply.say(Line("unknown_word", word=question.word))
    if (False in verdicts or verdicts == {True}) and not doubted:
        reply.say(Line("disagree" if False in verdicts else "agree"))
    for attribute in topic.beliefs:
        if attribute in lines:
            reply.say(lines[attribute])
    if not topic.beliefs:
        reply.say(robot.excuse(robot.attributes[0])[0])


def _best(topic: Topic, attribute: str, suggested: str | None) -> Guess | None:
    """The suggested word, if it fits too: a crimson thing is also red."""
    belief, told = topic.belief(attribute), topic.told.get(attribute)
    best = Guess(told, 1.0) if told else belief.answer
    if best is None or best.word == suggested:
        return best
    fitting = {guess.word: guess for guess in belief.guesses if guess.confidence > EVEN}
    return fitting.get(suggested or "", best) if best.word in fitting else best
