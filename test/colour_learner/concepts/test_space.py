"""The shortcuts that make a fit quick give the plain formulas' answers."""

import numpy as np
import pytest

from colour_learner.concepts.default.metric import Metric
from colour_learner.concepts.default.space import ExampleSpace
from support.concepts import World


@pytest.mark.parametrize("size", [5, 80])
def test_leaving_one_out_matches_a_refit_without_it(size):
    examples = World(size=size).examples(4)
    trust = np.linspace(0.3, 1, len(examples))
    points = np.array([example.features for example in examples], float)
    labels = np.arange(len(examples)) % 3

    def residuals(weights):
        centroids = [np.average(points, 0, weights * (labels == word)) for word in range(3)]
        return (points - np.array(centroids)[labels]) * np.sqrt(weights)[:, None]

    whole = residuals(trust)
    inverse = Metric(whole, trust.sum() * 3 / 4).dual(np.eye(size))
    ridge = np.linalg.inv(inverse) - whole.T @ whole
    assert ridge == pytest.approx(ridge[0, 0] * np.eye(size), abs=1e-9)

    ratios = []
    shortcut = ExampleSpace.fit(examples, [], trust)[1].to_examples
    for row in range(len(examples)):
        others = np.arange(len(examples)) != row
        without = residuals(trust * others)
        offsets = points[others] - points[row]
        refitted = (offsets @ np.linalg.inv(without.T @ without + ridge) * offsets).sum(axis=1)
        ratios.extend(shortcut[row, others] / refitted)
    assert ratios == pytest.approx([ratios[0]] * len(ratios))


def test_removing_an_example_undoes_adding_it():
    world = World()
    space, _ = ExampleSpace.fit(world.examples(4), [], np.ones(12))
    extra, point = world.examples(1)[0], world.thing("red").astype(float)
    before = space.neighbourhood(point).scores
    space.add(extra)
    assert space.neighbourhood(point).scores != pytest.approx(before)
    space.remove(extra)
    assert space.neighbourhood(point).scores == pytest.approx(before)
