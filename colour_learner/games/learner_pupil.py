"""Any of the robot's learners as the pupil in the games.

It sees the same contexts as the paper's learner and hears at most one word a game: none when the
teacher cannot tell the topic apart. Like the active learner, it chooses the topic.
It never queries.
"""

import math
from collections.abc import Sequence

import numpy as np

from colour_learner.concepts.conceptual_space import NONE, Floats, Integers
from colour_learner.concepts.learner import Example, Learner, Prediction
from colour_learner.games.naming import name_topics
from colour_learner.games.replica import SCORE, WORDS_HEARD
from colour_learner.games.script import TEST_EVERY, Script
from colour_learner.games.teachers import Teacher
from colour_learner.values import Vector

LAB_PER_UNIT = 40.0
"""How far apart two colours with the same basic term typically are. The learner expects 1."""


class LearnerPupil:
    def __init__(self, learner: Learner, teacher: Teacher) -> None:
        self._learner = learner
        self._teacher = teacher
        self._numbers = {word: number for number, word in enumerate(teacher.words)}

    def play(self, script: Script) -> Floats:
        """Play one script, and return a record like each of those that `replica.play` gives."""
        naming = self._teacher.naming
        record = np.zeros((len(script.tests), 3))
        said, heard = name_topics(naming, script.points[script.contexts], script.draws[:, 0]), 0
        for game, shown in enumerate(script.contexts):
            context = _features(script.stimuli[shown])
            topic = choose_topic([self._learner.predict(colour) for colour in context])
            word = said[game, topic]
            if word != NONE:
                heard += 1
                self._learner.learn(Example(str(game), context[topic], self._teacher.words[word]))
            if (game + 1) % TEST_EVERY == 0:
                test = game // TEST_EVERY
                asked = script.tests[test]
                agreed = self.name(script.stimuli[asked]) == naming.usual[script.points[asked]]
                record[test, [SCORE, WORDS_HEARD]] = agreed.mean(), heard
        return record

    def name(self, colours: Floats) -> Integers:
        """Give the likeliest word for each colour.

        Like the paper's learner, it always tries one.
        """
        names = np.full(len(colours), NONE)
        for index, colour in enumerate(_features(colours)):
            if confidences := self._learner.predict(colour).confidences:
                names[index] = self._numbers[max(confidences, key=confidences.__getitem__)]
        return names


def choose_topic(context: Sequence[Prediction]) -> int:
    """Pick the stimulus whose word is worth most, allowing for the chance of not being told it."""

    def expected_gain(topic: int) -> float:
        others = [*context[:topic], *context[topic + 1 :]]
        told = context[topic].novelty + sum(
            confidence * math.prod(1 - other.confidences[word] for other in others)
            for word, confidence in context[topic].confidences.items()
        )
        return told * context[topic].worth

    return max(range(len(context)), key=expected_gain)


def _features(colours: Floats) -> Vector:
    return (colours / LAB_PER_UNIT).astype(np.float32)
