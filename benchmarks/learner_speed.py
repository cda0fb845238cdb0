"""The default learner's speed: beside scikit-learn's SGDClassifier, and in a large memory.

    python benchmarks/learner_speed.py

The examples are drawn at random around one point for each word. Times are CPU time on one thread.
"""

import sys
import time
import tracemalloc
from pathlib import Path

import numpy as np
from sklearn.linear_model import SGDClassifier
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).parents[1]))

from colour_learner.concepts.default import DefaultLearner
from colour_learner.concepts.learner import Example
from colour_learner.concepts.vocabulary import Vocabulary

SIZES = {"colour": 21, "shape": 400, "long shape": 800}
TURNS = 300


def examples(count, words, size):
    random = np.random.default_rng(0)
    centroids = random.normal(size=(words, size)) / np.sqrt(size)
    labels = random.integers(words, size=count)
    points = centroids[labels] + random.normal(size=(count, size)) * 0.7 / np.sqrt(size)
    return [
        Example(str(index), point, f"word {label}")
        for index, (point, label) in enumerate(zip(points.astype(np.float32), labels, strict=True))
    ]


def turn_times(turn, lesson):
    times = []
    for example in lesson:
        start = time.process_time()
        turn(example)
        times.append(time.process_time() - start)
    return 1000 * np.array(times)


def our_turns(vocabulary, lesson):
    def turn(example):
        vocabulary.learn(example)
        vocabulary.believe(example.features)

    return turn_times(turn, lesson)


def their_turns(lesson):
    classifiers = {example.word: SGDClassifier(loss="log_loss") for example in lesson}

    def turn(example):
        for word, classifier in classifiers.items():
            classifier.partial_fit(example.features[None], [word == example.word], [False, True])
            classifier.predict_proba(example.features[None])

    return turn_times(turn, lesson)


def beside_scikit_learn(size):
    lesson = examples(TURNS, 20, size)
    ours, theirs = our_turns(Vocabulary(DefaultLearner), lesson).mean(), their_turns(lesson).mean()
    print(
        f"  20 words, learn and predict, refits included: {ours:.2f} ms; "
        f"SGDClassifier per word {theirs:.1f} ms; {theirs / ours:.0f} times as fast"
    )


def at_scale(count, words, size):
    taught = examples(count + TURNS, words, size)
    vocabulary = Vocabulary(DefaultLearner)
    start = time.process_time()
    vocabulary.rebuild(taught[:count], ())
    rebuild = time.process_time() - start
    turns = our_turns(vocabulary, taught[count:])
    tracemalloc.start()
    Vocabulary(DefaultLearner).rebuild(taught[:count], ())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"  {words} words, {count} examples: rebuild {rebuild:.2f} s and {peak / 1e6:.0f} MB; "
        f"a turn {np.median(turns):.2f} ms, 95% within {np.quantile(turns, 0.95):.2f}, "
        f"longest {turns.max():.0f}"
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        for name, size in SIZES.items():
            print(f"{name}, {size} numbers")
            beside_scikit_learn(size)
            at_scale(2_000, 20, size)
            at_scale(20_000, 200, size)
