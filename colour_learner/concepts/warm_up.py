"""Run a learner once at start-up, so that no lesson has to wait for its lazy imports."""

import numpy as np

from colour_learner.concepts.learner import Example
from colour_learner.concepts.learners import make_learner


def warm_up(name: str) -> None:
    learner = make_learner(name)
    points = np.random.default_rng(0).uniform(0, 1, (40, 3)).astype(np.float32)
    for number, point in enumerate(points):
        learner.learn(Example(str(number), point, f"word {number % 3}", applies=number % 7 < 6))
        learner.predict(point)
