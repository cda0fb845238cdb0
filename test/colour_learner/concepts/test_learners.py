"""Choosing a learner, and the 2017 paper's."""

import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.linear_model import SGDClassifier

from colour_learner.concepts import sgd
from colour_learner.concepts.learners import feature_for, make_learner
from colour_learner.errors import Refusal
from support.concepts import World


def test_sgd_takes_the_same_steps_as_scikit_learn():
    world = World(spread=1, apart=1)
    examples = world.examples(10)
    examples[10:10] = [world.label(world.thing("red"), "green", applies=False)]
    ours, theirs = make_learner("sgd"), {}
    for example in examples:
        ours.learn(example)
        if example.word not in theirs:
            theirs[example.word] = SGDClassifier(
                loss="log_loss",
                alpha=sgd.L2_PENALTY,
                learning_rate="constant",
                eta0=sgd.LEARNING_RATE,
                fit_intercept=False,
            )
        for word in theirs if example.applies else [example.word]:
            target = example.applies and word == example.word
            theirs[word].partial_fit([example.features.astype(float)], [target], [False, True])
    thing = world.thing("blue")
    expected = {word: fit.predict_proba([thing])[0, 1] for word, fit in theirs.items()}
    assert ours.predict(thing).confidences == pytest.approx(expected, abs=1e-6)


def test_sgd_learns_no_word_from_a_no():
    world, learner = World(), make_learner("sgd")
    learner.learn(world.label(world.thing("red"), "blue", applies=False))
    assert not learner.predict(world.thing("red")).fits


@pytest.mark.parametrize(
    ("learner", "attribute", "feature"),
    [
        ("default", "colour", "colour"),
        ("default", "shape", "shape"),
        ("sgd", "colour", "hsv"),
        ("sgd", "shape", "phow"),
        ("prototypes", "colour", "lab"),
    ],
)
def test_each_learner_reads_its_own_feature(learner, attribute, feature, tmp_path):
    assert feature_for(learner, attribute, tmp_path).key.partition(".")[0] == feature


@pytest.mark.parametrize(
    ("learner", "attribute", "message"),
    [
        ("svm", "colour", "unknown learner 'svm'; choose from default, sgd, prototypes"),
        ("sgd", "smell", "unknown attribute 'smell'"),
        ("prototypes", "shape", "learns colours, not shape words"),
    ],
)
def test_a_wrong_choice_is_refused(learner, attribute, message, tmp_path):
    with pytest.raises(Refusal, match=message):
        feature_for(learner, attribute, tmp_path)


def test_the_default_learner_starts_without_heavy_libraries():
    script = (
        "import sys; from colour_learner.concepts.learners import make_learner;"
        "make_learner('default'); print(*{'sklearn', 'numba', 'scipy', 'cv2'} & set(sys.modules))"
    )
    root = Path(sgd.__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b""
