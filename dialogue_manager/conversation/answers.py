"""The robot's answers about an object, hedged in step with its confidence."""

from collections.abc import Sequence

from colour_learner.attributes import ATTRIBUTES, Count
from colour_learner.values import Belief, Guess, Label
from dialogue_manager.acts import Act
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.reply import Reply
from dialogue_manager.conversation.topic import Topic
from dialogue_manager.language.generation import RobotLine

SURE = 0.9
"""From this confidence on, a word is stated with no hedge."""
LIKELY = 0.7
"""From this confidence on the hedge is a mild one, and a trait or a name is worth mentioning."""
EVEN = 0.5
"""Above this confidence, a word is more likely to fit than not."""
_DESCRIBING = {True: "describe", False: "describe_likely"}


def statement(attribute: str, guess: Guess, sure: bool) -> RobotLine:
    """Make the line that states a guess, hedged unless it is both confident and `sure`."""
    if guess.confidence >= SURE and sure:
        return RobotLine("inform", attribute, guess.word)
    hedge = "likely" if guess.confidence >= LIKELY else "unsure"
    return RobotLine(f"inform_{hedge}", attribute, guess.word)


def applicable_words(attribute: str, belief: Belief) -> list[tuple[Guess, bool]]:
    """List the words that the robot would use, the main one first, each with whether it is sure."""
    words = {belief.answer.word: (belief.answer, belief.sure)} if belief.answer else {}
    for word, support in belief.words.items():
        words.setdefault(word, (Guess(word, support.confidence), support.sure))
    return [
        each
        for each in words.values()
        if each[1] or ATTRIBUTES[attribute].asked or each[0].confidence >= LIKELY
    ]


def description(topic: Topic) -> list[RobotLine]:
    """Make the lines that describe an object about which the robot has no question."""
    words = {name: applicable_words(name, belief) for name, belief in topic.beliefs.items()}
    main = {name: each[0] for name, each in words.items() if each and ATTRIBUTES[name].asked}
    plain = all(sure and guess.confidence >= SURE for guess, sure in main.values())
    lines = [RobotLine(_DESCRIBING[plain], name, guess.word) for name, (guess, _) in main.items()]
    return lines + [
        RobotLine(_DESCRIBING[sure], name, guess.word)
        for name, each in words.items()
        for guess, sure in each[name in main :]
    ]


def answer(robot: DialogueContext, topic: Topic, questions: Sequence[Act], reply: Reply) -> None:
    """Add to the reply the answers to the tutor's open and yes/no questions about the topic."""
    robot.refresh(topic)
    lines: dict[str, list[RobotLine]] = {}
    verdicts: set[bool | None] = set()
    for question in questions:
        known = robot.glossary.find(question.word or "", question.attribute)
        if question.word and not (question.attribute and known):
            reply.say(RobotLine("unknown_word", word=question.word))
            verdicts.add(None)
        for attribute in [question.attribute] if question.attribute else topic.beliefs:
            if attribute not in topic.beliefs:
                reply.say(robot.why_unteachable(attribute)[0])
                continue
            topic.discussed.add(attribute)
            words = _words_for(topic, attribute, question.word)
            lines[attribute] = [statement(attribute, *each) for each in words]
            if question.attribute and known:
                verdicts.add(_verdict(robot, topic, Label(attribute, known.word), words))
            if not words and attribute in robot.asked:
                lines[attribute] = [
                    RobotLine("do_not_know" if robot.learning else "no_answer", attribute)
                ]
            elif not words and question.attribute and not question.word:
                lines[attribute] = [RobotLine("no_answer", attribute)]
    if False in verdicts or verdicts == {True}:
        reply.say(RobotLine("disagree" if False in verdicts else "agree"))
    elif verdicts and not reply.lines and not any(lines.values()):
        reply.say(RobotLine("in_doubt"))
    said = [lines.get(attribute, []) for attribute in topic.beliefs]
    for line in (
        *(each[0] for each in said if each),
        *(line for each in said for line in each[1:]),
    ):
        reply.say(line)
    if not topic.beliefs:
        reply.say(robot.why_unteachable(robot.attributes[0])[0])


def _words_for(topic: Topic, attribute: str, suggested: str | None) -> list[tuple[Guess, bool]]:
    """Choose the words to answer with. What the tutor has said outranks what the robot sees."""
    believed = [
        (guess, sure)
        for guess, sure in applicable_words(attribute, topic.belief(attribute))
        if Label(attribute, guess.word) not in topic.denied
    ]
    told = topic.words(attribute)
    if ATTRIBUTES[attribute].count is Count.ANY or attribute not in topic.told:
        words = [each for each in believed if each[0].word not in told]
        words += [(Guess(word, 1.0), True) for word in told]
    else:
        words = [(Guess(word, 1.0), True) for word in told]
    if words and ATTRIBUTES[attribute].asked and all(guess.word != suggested for guess, _ in words):
        words[0] = _broader(topic.belief(attribute), words[0][0], suggested), words[0][1]
    return words


def _verdict(
    robot: DialogueContext, topic: Topic, label: Label, words: Sequence[tuple[Guess, bool]]
) -> bool | None:
    """Answer a yes/no question about a label, or return None if the robot is not sure enough."""
    sure = {guess.word: sure for guess, sure in words}
    if label in topic.denied:
        return False
    if label.word in sure:
        return sure[label.word] or None
    if ATTRIBUTES[label.attribute].asked:
        return False if words and words[0][1] else None
    return None if robot.knowledge.supports([topic.view], label)[0].possible else False


def _broader(belief: Belief, best: Guess, suggested: str | None) -> Guess:
    """Prefer the suggested word to the best one if both fit, as a crimson thing is also red."""
    fitting = {guess.word: guess for guess in belief.guesses if guess.confidence > EVEN}
    return fitting.get(suggested or "", best) if best.word in fitting else best
