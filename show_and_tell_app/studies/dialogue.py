"""The 2017 paper's experiment: every condition is taught the same photos, fold after fold."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from tqdm import tqdm

from colour_learner.concepts.learners import feature_for
from colour_learner.errors import Refusal
from dialogue_manager.policies.registry import make_policy
from dialogue_manager.tutor.simulated import SimulatedTutor
from show_and_tell_app.datasets.labels import LabelledPhoto, attributes_of, split, words_of
from show_and_tell_app.studies.curves import Curves
from show_and_tell_app.studies.lesson import (
    TEST_EVERY,
    Score,
    SimulatedSession,
    Specimen,
    blank_learner,
    measure,
)

PAPER = "sgd"


@dataclass(frozen=True)
class Condition:
    """One combination of features, learner and policy."""

    features: str
    """The learner whose features are measured."""
    learner: str
    policy: str

    @classmethod
    def for_policy(cls, policy: str, learner: str | None = None) -> "Condition":
        learner = learner or ("default" if policy == "default" else PAPER)
        return cls(learner, learner, policy)


ABLATION = tuple(
    Condition(*parts)
    for parts in product((PAPER, "default"), (PAPER, "default"), ("constant", "default"))
)
"""Every mix of the paper's features, learner and constant threshold with the defaults."""


@dataclass(frozen=True)
class DialogueExperiment:
    photos: Sequence[LabelledPhoto]
    models: Path
    folds: int = 20
    objects: int = 500
    seed: int = 0
    make_tutor: Callable[..., SimulatedTutor] = SimulatedTutor
    """Called with `seed` and `words`."""


@dataclass(frozen=True)
class DialogueResults:
    curves: Mapping[Condition, Curves]
    not_found: int
    """Photos in which no object was found."""


def run_experiment(
    experiment: DialogueExperiment, conditions: Iterable[Condition]
) -> DialogueResults:
    """Measure the photos once, then teach and test every condition on every fold."""
    conditions = list(dict.fromkeys(conditions))
    photos, models = experiment.photos, experiment.models
    seeds = range(experiment.seed * experiment.folds, (experiment.seed + 1) * experiment.folds)
    splits = [split(photos, seed) for seed in seeds]
    length = min(experiment.objects, *(len(lesson) for lesson, _ in splits))
    if length < TEST_EVERY:
        raise Refusal(
            f"a lesson needs {TEST_EVERY} photos besides those kept for testing, and has {length}"
        )
    # A wrong setting should show before the photos are measured.
    experiment.make_tutor()
    for condition in conditions:
        make_policy(condition.policy)

    attributes = attributes_of(photos)
    kinds = dict.fromkeys(condition.features for condition in conditions)
    features = [feature_for(kind, name, models) for kind in kinds for name in attributes]
    specimens = measure(photos, features, models)
    jobs = (
        delayed(_run_fold)(
            experiment,
            conditions,
            [specimens[photo] for photo in lesson[:length]],
            [specimens[photo] for photo in test],
            seed,
        )
        for seed, (lesson, test) in zip(seeds, splits, strict=True)
    )
    running = Parallel(n_jobs=-1 if len(seeds) > 1 else 1, return_as="generator")(jobs)
    folds = list(tqdm(running, total=len(seeds), unit="fold", leave=False, disable=None))
    return DialogueResults(
        {condition: _curves([fold[condition] for fold in folds]) for condition in conditions},
        not_found=sum(specimen.view is None for specimen in specimens.values()),
    )


def _run_fold(
    experiment: DialogueExperiment,
    conditions: Sequence[Condition],
    lesson: Sequence[Specimen],
    test: Sequence[Specimen],
    seed: int,
) -> dict[Condition, list[Score]]:
    attributes, words = attributes_of(experiment.photos), words_of(experiment.photos)
    scores = {}
    for condition in conditions:
        knowledge = blank_learner(
            condition.learner, attributes, experiment.models, condition.features
        )
        tutor = experiment.make_tutor(seed=seed, words=words)
        session = SimulatedSession(knowledge, make_policy(condition.policy, seed), tutor, seed)
        scores[condition] = session.run(lesson, test)
    return scores


def _curves(folds: Sequence[Sequence[Score]]) -> Curves:
    return Curves(
        np.array([score.step for score in folds[0]]),
        np.array([[score.accuracy for score in fold] for fold in folds]),
        np.array([[score.cost for score in fold] for fold in folds]),
    )
