"""The experiment and its command."""

import csv

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from scipy.spatial.distance import pdist

from colour_learner.concepts.learner import Prediction
from colour_learner.concepts.learners import make_learner
from colour_learner.errors import Refusal
from colour_learner.games import replica
from colour_learner.games.learner_pupil import LearnerPupil, choose_topic
from colour_learner.games.replica import QUERIES, SCORE, WORDS_HEARD
from colour_learner.games.rules import CONDITIONS, READINGS, new_agents
from colour_learner.games.script import draw_contexts, draw_script
from colour_learner.games.teachers import basic_teacher, careless_teacher
from show_and_tell_app.cli.study_games import games
from show_and_tell_app.studies.curves import welch
from show_and_tell_app.studies.games import GamesExperiment, play_paper

TEACHER = basic_teacher()


def test_contexts_hold_four_colours_at_least_fifty_apart():
    contexts = draw_contexts(TEACHER.stimuli, 300, np.random.default_rng(0))
    assert contexts.shape == (300, 4)
    assert 50 <= min(pdist(TEACHER.stimuli[context]).min() for context in contexts) < 51


def test_a_context_that_has_no_room_left_is_begun_again():
    corners_and_middle = np.array([[0.0, 0, 0], [0, 60, 0], [0, 0, 60], [0, 60, 60], [0, 30, 30]])
    contexts = draw_contexts(corners_and_middle, 50, np.random.default_rng(0))
    assert (np.sort(contexts) == [0, 1, 2, 3]).all()


def test_colours_that_allow_no_context_are_refused():
    with pytest.raises(Refusal, match="too alike"):
        draw_contexts(np.eye(3), 10, np.random.default_rng(0))


@pytest.mark.parametrize("reading", READINGS)
def test_a_replica_plays_the_same_alone_as_beside_others(reading):
    namings = [careless_teacher().naming, TEACHER.naming]
    scripts = [draw_script(TEACHER, 100, np.random.default_rng(seed)) for seed in range(2)]
    together, alone = (
        replica.play(
            new_agents(n, 100, 11, READINGS[reading]), CONDITIONS["all"], namings[:n], scripts[:n]
        )
        for n in (2, 1)
    )
    assert together[0].tolist() == alone[0].tolist() != together[1].tolist()
    assert alone[0, :, QUERIES].tolist() == list(range(1, 11))


def test_the_selected_reading_gives_the_papers_results():
    experiment = GamesExperiment([TEACHER], "selected", 2000, 100, 0, seed=0)
    plain = play_paper(experiment, "plain").curves.accuracy
    assert plain[:, 9].mean() > 0.6
    for condition in ("active", "querying", "all"):
        test = welch(plain[:, -1], play_paper(experiment, condition).curves.accuracy[:, -1])
        assert test.t < 0
        assert test.p < 0.05


def test_the_seed_alone_settles_the_result():
    first, again, other = (
        play_paper(
            GamesExperiment([TEACHER], "selected", 50, 8, 0, seed), "all"
        ).curves.accuracy.tolist()
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_challenger_passes_over_a_topic_that_the_teacher_would_not_name():
    def looks(word, worth):
        confidences = dict.fromkeys(["red", "blue", "green"], 0.01) | {word: 0.98}
        return Prediction(confidences, fits=True, novelty=0.0, worth=worth)

    assert (
        choose_topic([looks("red", 9), looks("red", 1), looks("blue", 3), looks("green", 2)]) == 2
    )


def test_the_default_learner_is_far_ahead_after_a_hundred_games():
    scripts = [draw_script(TEACHER, 100, np.random.default_rng(seed)) for seed in range(4)]
    final = np.mean(
        [LearnerPupil(make_learner("default"), TEACHER).play(s)[-1] for s in scripts], 0
    )
    assert final[SCORE] > 0.79
    assert 50 < final[WORDS_HEARD] < 100
    assert final[QUERIES] == 0


def test_the_command_writes_curves_statistics_and_pictures(tmp_path):
    out = tmp_path / "new" / "folder"
    result = CliRunner().invoke(games, ["--out", str(out), "--games", "30", "--replicas", "3"])
    assert result.exit_code == 0, result.exception
    header, *rows = csv.reader((out / "curves.csv").read_text().splitlines())
    assert header == ["condition", "step", "accuracy", "cost"]
    conditions = ["plain", "active", "querying", "contrastive", "all", "default"]
    assert [row[:2] for row in rows] == [[c, s] for c in conditions for s in ("10", "20", "30")]
    for _, step, accuracy, cost in rows:
        assert 0.1 < float(accuracy) < 1
        assert 2.5 < float(cost) / int(step) <= 5.05
    statistics = (out / "statistics.md").read_text()
    assert statistics in result.output
    assert "t = -7.17, df = 590.9" in statistics
    assert "This reading was selected" in statistics
    for picture in ("curves.png", "curves_early.png", "colour_map.png"):
        with Image.open(out / picture) as image:
            assert len(image.getcolors(1 << 24)) > 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--games", "25"], "multiple of 10"),
        (["--teacher", "wcs"], "needs --data"),
        (["--teacher", "wcs", "--data", "nowhere"], "cannot read"),
        (["--data", "somewhere"], "--data needs --teacher"),
        (["--language", "Cree"], "--language needs --teacher wcs"),
    ],
)
def test_the_command_refuses_before_it_writes_anything(tmp_path, arguments, message):
    with pytest.raises(Refusal, match=message):
        games.main(["--out", str(tmp_path / "out"), *arguments], standalone_mode=False)
    assert not (tmp_path / "out").exists()
