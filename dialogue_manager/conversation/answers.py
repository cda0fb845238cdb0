"""The robot's answers about an object, hedged in step with its confidence."""

from collections.abc import Sequence

from colour_learner.values import Guess
from dialogue_manager.acts import Act
from dialogue_manager.conversation.mind import Mind
from dialogue_manager.conversation.reply import Reply
from dialogue_manager.conversation.topic import Topic
from dialogue_manager.language.generation import Line

SURE, LIKELY, EVEN = 0.9, 0.7, 0.5


def statement(attribute: str, guess: Guess) -> Line:
    hedge = (
        "" if guess.confidence >= SURE else "_likely" if guess.confidence >= LIKELY else "_unsure"
    )
    return Line(f"inform{hedge}", attribute, guess.word)


def description(topic: Topic) -> list[Line]:
    """What the robot says of an object that it has no question about."""
    answers = {name: belief.answer for name, belief in topic.beliefs.items() if belief.answer}
    sure = all(answer.confidence >= SURE for answer in answers.values())
    phrase = "describe" if sure else "describe_likely"
    return [Line(phrase, name, answer.word) for name, answer in answers.items()]


def answer(mind: Mind, topic: Topic, questions: Sequence[Act], reply: Reply) -> None:
    mind.refresh(topic)
    lines: dict[str, Line] = {}
    verdicts = set()
    for question in questions:
        if question.word and not question.attribute:
            reply.say(Line("unknown_word", word=question.word))
        for attribute in [question.attribute] if question.attribute else topic.beliefs:
            if attribute not in topic.beliefs:
                reply.say(mind.excuse(attribute)[0])
                continue
            topic.discussed.add(attribute)
            guess = _best(topic, attribute, question.word)
            if guess:
                lines[attribute] = statement(attribute, guess)
            else:
                lines[attribute] = Line("do_not_know" if mind.learning else "no_answer", attribute)
            if question.word and question.attribute:
                known = mind.glossary.find(question.word, attribute)
                verdicts.add(guess.word == question.word if guess and known else None)
                if not known:
                    reply.say(Line("unknown_word", word=question.word))
    if False in verdicts or verdicts == {True}:
        reply.say(Line("disagree" if False in verdicts else "agree"))
    for attribute in topic.beliefs:
        if attribute in lines:
            reply.say(lines[attribute])
    if not topic.beliefs:
        reply.say(mind.excuse(mind.attributes[0])[0])


def _best(topic: Topic, attribute: str, suggested: str | None) -> Guess | None:
    """The suggested word, if it fits too: a crimson thing is also red."""
    belief, told = topic.belief(attribute), topic.told.get(attribute)
    best = Guess(told, 1.0) if told else belief.answer
    if best is None or best.word == suggested:
        return best
    fitting = {guess.word: guess for guess in belief.guesses if guess.confidence > EVEN}
    return fitting.get(suggested or "", best) if best.word in fitting else best
