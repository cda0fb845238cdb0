"""Train both of the 2017 paper's MDPs against the simulated tutor, on the built-in table."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from random import Random

from tqdm import tqdm, trange

from colour_learner.concepts.learners import feature_for
from dialogue_manager.policies.sarsa import (
    BINS,
    DIALOGUE_ACTIONS,
    PAPER_ATTRIBUTES,
    THRESHOLD_ACTIONS,
    QTable,
)
from dialogue_manager.policies.sarsa_trainee import Sarsa, Trainee
from dialogue_manager.policies.threshold import OBJECTS_PER_STEP
from dialogue_manager.tutor.simulated import STYLES, SimulatedTutor
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.ids import new_id
from show_and_tell_app.studies.lesson import SimulatedSession, Specimen, accuracy, blank_learner
from show_and_tell_app.table import Table as BuiltInTable

RENDERS = 800
LESSON_LENGTH = BINS * OBJECTS_PER_STEP
REWARD_TESTS = 100
"""Renders outside the lesson, on which the threshold MDP's reward is measured."""
LEAST_UPDATES = 5
"""An action tried fewer times than this in a state is left out of the table, as noise."""


def render_specimens(count: int, seed: int, models: Path) -> list[Specimen]:
    table = BuiltInTable(seed)
    features = [feature_for("sgd", attribute, models) for attribute in PAPER_ATTRIBUTES]
    with closing(Perception(features, models, new_id)) as perception:
        renders = (table.next() for _ in trange(count, unit="render", leave=False, disable=None))
        return [
            Specimen.of(shown.truth, perception.photo(shown.image, new_id(), only_topic=True))
            for shown in renders
        ]


def train(
    specimens: Sequence[Specimen], lessons: int, seed: int, models: Path
) -> dict[str, QTable]:
    """Train both tables. A lesson is an episode of the threshold MDP, and a
    dialogue of the other.
    """
    random = Random(seed)
    threshold = Sarsa(list(THRESHOLD_ACTIONS), random)
    dialogue = Sarsa(DIALOGUE_ACTIONS, random)
    for number in tqdm(range(lessons), unit="lesson", leave=False, disable=None):
        shuffled = random.sample(specimens, len(specimens))
        test, lesson = shuffled[:REWARD_TESTS], shuffled[REWARD_TESTS:][:LESSON_LENGTH]
        # Both styles, so that it does not rely on a tutor who takes the lead.
        tutor = SimulatedTutor(STYLES[number % len(STYLES)], random.getrandbits(32))
        _train_on(lesson, test, tutor, threshold, dialogue, models)
    return {"threshold": threshold.table(LEAST_UPDATES), "dialogue": dialogue.table(LEAST_UPDATES)}


def tables_to_json(tables: Mapping[str, QTable]) -> str:
    """Write the tables with one state to a line."""
    blocks = [
        f'"{name}": {{\n'
        + ",\n".join(f"{json.dumps(state)}: {json.dumps(table[state])}" for state in table)
        + "\n}"
        for name, table in tables.items()
    ]
    return "{" + ", ".join(blocks) + "}\n"


def _train_on(
    lesson: Iterable[Specimen],
    test: Sequence[Specimen],
    tutor: SimulatedTutor,
    threshold: Sarsa,
    dialogue: Sarsa,
    models: Path,
) -> None:
    knowledge = blank_learner("sgd", PAPER_ATTRIBUTES, models)
    trainee = Trainee(threshold, dialogue, lambda: tutor.cost)
    session = SimulatedSession(knowledge, trainee, tutor, seed=0)
    before = 0.0
    for step, specimen in enumerate(lesson, 1):
        session.teach(specimen)
        trainee.end_dialogue()
        if step % OBJECTS_PER_STEP == 0:
            now = accuracy(knowledge, test)
            threshold.reward(100 * (now - before))
            before = now
    threshold.end_episode()
