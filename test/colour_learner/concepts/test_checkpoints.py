"""Resuming from a checkpoint gives the answers of a model that learned everything afresh."""

from dataclasses import replace

import numpy as np
import pytest

from colour_learner.concepts import colours
from colour_learner.concepts.default import DefaultLearner, learner
from colour_learner.concepts.learner import Example
from colour_learner.concepts.vocabulary import Vocabulary
from colour_learner.values import Extent
from colour_learner.vision.features.areas import MOST_AREAS
from colour_learner.vision.features.colour import SIZE
from support.concepts import World


def test_undoing_a_lesson_or_an_edit_needs_no_refit(monkeypatch):
    examples, taught = World(size=40).examples(35), DefaultLearner()
    for example in examples:
        taught.learn(example)
    taught = taught.retrained([example for example in examples if example.word != "red"])
    fits, fit = [], learner.Model
    monkeypatch.setattr(learner, "Model", lambda *given: fits.append(1) or fit(*given))
    for count in range(len(examples), len(examples) - 12, -1):
        taught = taught.retrained([replace(example) for example in examples[:count]])
    assert not fits
    taught.retrained(examples[1:])
    assert fits


def test_a_view_that_was_measured_differently_is_not_taken_from_a_checkpoint():
    world = World(size=40)
    examples, fresh = world.examples(10), DefaultLearner()
    changed = [replace(examples[0], features=world.thing("blue")), *examples[1:]]
    fresh.learn_all(changed)
    resumed, point = DefaultLearner().retrained(examples).retrained(changed), world.thing("red")
    assert resumed.predict(point) == fresh.predict(point)


@pytest.mark.parametrize("seed", range(3))
def test_any_walk_through_a_history_of_several_colours_matches_a_fresh_start(seed, monkeypatch):
    monkeypatch.setattr(colours, "CHECKPOINT_EVERY", 4)
    world = World("red green blue teal", size=SIZE, spread=0.3, seed=seed)
    random = world.random
    paints = [random.choice(world.words, 2, replace=False).tolist() for _ in range(12)]
    areas = np.zeros((len(paints), MOST_AREAS, 1 + SIZE), np.float32)
    areas[:, :2] = [[[0.5, *world.thing(word)] for word in pair] for pair in paints]

    def label():
        view = random.integers(len(paints))
        word, extent = paints[view][random.integers(2)], list(Extent)[random.integers(3)]
        return Example(str(view), areas[view, :2, 1:].mean(0), word, random.random() < 0.8, extent)

    def model():
        def stored(view_id, _):
            return areas[int(view_id)].ravel()

        return colours.ColourModel("colour", stored, Vocabulary(DefaultLearner), by_area=True)

    walked, history, point = model(), [], world.thing("red")
    for _ in range(12):
        for _ in range(8):
            history.append(label())
            walked.learn(history[-1])
        del history[-random.integers(1, 7) :]
        fresh = model()
        for each in (walked, fresh):
            each.rebuild(history, ())
        assert walked.vocabulary.believe(point) == fresh.vocabulary.believe(point)
