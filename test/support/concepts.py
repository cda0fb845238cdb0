"""Made-up things for the learners: points scattered around one middle for each word."""

from itertools import count

import numpy as np

from colour_learner.concepts.learner import Example


class World:
    """Things that share a word lie about `spread` apart, and the words lie `apart`."""

    def __init__(self, words="red green blue", size=12, spread=0.7, apart=3.0, seed=0):
        self.random = np.random.default_rng(seed)
        self.words = words.split()
        self.middles = dict(zip(self.words, np.eye(size) * apart / np.sqrt(2), strict=False))
        self._deviation = spread / np.sqrt(2 * size)
        self._ids = map(str, count())

    def thing(self, word):
        return self.random.normal(self.middles[word], self._deviation).astype(np.float32)

    def label(self, features, word, applies=True):
        return Example(next(self._ids), features, word, applies)

    def examples(self, each, words=None):
        words = words.split() if words else self.words
        return [self.label(self.thing(word), word) for _ in range(each) for word in words]

    def accuracy(self, learner):
        test = self.examples(30)
        return np.mean([answer(learner, example.features) == example.word for example in test])


def answer(learner, features):
    prediction = learner.predict(features)
    return max(prediction.confidences, key=prediction.confidences.get) if prediction.fits else None
