"""The 2009 paper's experiment, with the robot's default learner as a sixth condition."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed
from tqdm import tqdm

from colour_learner.concepts import conceptual_space
from colour_learner.concepts.conceptual_space import ConceptualSpace, Floats, Integers
from colour_learner.concepts.learners import make_learner
from colour_learner.games.learner_pupil import LearnerPupil
from colour_learner.games.replica import QUERIES, SCORE, WORDS_HEARD, play
from colour_learner.games.rules import CONDITIONS, READINGS, new_agents
from colour_learner.games.script import TEST_EVERY, Script, draw_script
from colour_learner.games.teachers import Teacher
from dialogue_manager import costs
from show_and_tell_app.studies.curves import Curves
from show_and_tell_app.studies.games_colour_map import chart_colours

DEFAULT = "default"
_BATCH = 150
"""Replicas: enough to spread the cost of each NumPy call, and few enough to keep memory small."""
DIRECT_TEST = 2000
"""Stimuli on which direct instruction is scored."""


@dataclass(frozen=True)
class GamesExperiment:
    teachers: Sequence[Teacher]
    """Replicas take them in turn."""
    reading: str
    games: int
    replicas: int
    default_replicas: int
    seed: int

    def set_up(self, condition: str, replica: int) -> tuple[Teacher, Script]:
        """Pick a replica's teacher and draw its script, independently, as Welch's test assumes."""
        teacher = self.teachers[replica % len(self.teachers)]
        random = np.random.default_rng([self.seed, replica, *condition.encode()])
        return teacher, draw_script(teacher, self.games, random)


@dataclass(frozen=True)
class GamesResults:
    curves: Curves
    chart: Integers
    """What the first replica's learner, at the end, calls each colour of the chart."""


def play_paper(experiment: GamesExperiment, condition: str) -> GamesResults:
    """Play one condition's replicas side by side, in batches that the cores share."""
    batches = [
        range(first, min(first + _BATCH, experiment.replicas))
        for first in range(0, experiment.replicas, _BATCH)
    ]
    jobs = (delayed(_paper_replicas)(condition, experiment, batch) for batch in batches)
    results = Parallel(n_jobs=-1 if len(batches) > 1 else 1)(jobs)
    return _results([replica for batch in results for replica in batch])


def play_default(experiment: GamesExperiment) -> GamesResults:
    """Play the default learner's replicas, one at a time on each core."""
    jobs = (
        delayed(_default_replica)(*experiment.set_up(DEFAULT, number), charted=number == 0)
        for number in range(experiment.default_replicas)
    )
    replicas = Parallel(n_jobs=-1, return_as="generator")(jobs)
    progress = tqdm(replicas, total=experiment.default_replicas, leave=False, disable=None)
    return _results(list(progress))


def direct_instruction(experiment: GamesExperiment) -> float:
    """Score the paper's learner when it is simply given a prototype for each word."""
    scores = []
    for teacher in experiment.teachers:
        words = len(teacher.words)
        space = conceptual_space.empty_space(
            words, words, READINGS[experiment.reading].inverse_variance
        )
        for colour, word in teacher.prototypes():
            conceptual_space.instruct(space, colour, word)
        test = teacher.stimuli[:DIRECT_TEST]
        scores.append(np.mean(_names(space, test) == teacher.right_answers(test)))
    return float(np.mean(scores))


def _names(space: ConceptualSpace, colours: Iterable[Floats]) -> Integers:
    return np.array([conceptual_space.name(space, colour) for colour in colours])


def _paper_replicas(
    condition: str, experiment: GamesExperiment, numbers: range
) -> list[tuple[Floats, Integers]]:
    teachers, scripts = zip(*(experiment.set_up(condition, n) for n in numbers), strict=True)
    words = max(len(teacher.words) for teacher in teachers)
    agents = new_agents(len(numbers), experiment.games, words, READINGS[experiment.reading])
    records = play(agents, CONDITIONS[condition], [t.naming for t in teachers], scripts)
    chart = _names(agents.spaces.space(0), chart_colours(teachers[0]) if 0 in numbers else [])
    return [(record, chart) for record in records]


def _default_replica(teacher: Teacher, script: Script, charted: bool) -> tuple[Floats, Integers]:
    pupil = LearnerPupil(make_learner(DEFAULT), teacher)
    record = pupil.play(script)
    return record, pupil.name(chart_colours(teacher) if charted else teacher.stimuli[:0])


def _results(replicas: Sequence[tuple[Floats, Integers]]) -> GamesResults:
    runs = np.stack([record for record, _ in replicas])
    steps = TEST_EVERY * np.arange(1, runs.shape[1] + 1)
    cost = costs.INFORM * runs[..., WORDS_HEARD] + costs.CONFIRM * runs[..., QUERIES]
    return GamesResults(Curves(steps, runs[..., SCORE], cost), chart=replicas[0][1])
