"""What `study games` prints and writes."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from colour_learner.games.script import TEST_EVERY
from show_and_tell_app.studies import curves
from show_and_tell_app.studies.curves import Curves
from show_and_tell_app.studies.games import (
    DEFAULT,
    GamesExperiment,
    GamesResults,
    direct_instruction,
)
from show_and_tell_app.studies.games_colour_map import draw_colour_map
from show_and_tell_app.studies.tables import markdown

PAPERS_TESTS = {
    "active": "t = -2.61, df = 597.9, p = 0.0092",
    "querying": "t = -2.49, df = 597.3, p = 0.013",
    "contrastive": "t = 1.57, df = 596.9, p = 0.12",
    "all": "t = -7.17, df = 590.9, p < 0.0001",
}
"""The paper's Table I, which is for its own teacher."""
REPORTED_GAMES = (50, 100)
EARLY_GAMES = 200
MAPPED = {"plain": "2009, plain", "all": "2009, all three switches", DEFAULT: "Default learner"}


def write_report(
    out: Path, experiment: GamesExperiment, outcomes: Mapping[str, GamesResults]
) -> str:
    """Write every file of the study, and return the text of `statistics.md`."""
    results = {name: outcome.curves for name, outcome in outcomes.items()}
    curves.write_curves(out / "curves.csv", results)
    text = statistics(experiment, results)
    (out / "statistics.md").write_text(text, encoding="utf-8")
    _plot(out / "curves.png", experiment, results, experiment.games)
    _plot(out / "curves_early.png", experiment, results, EARLY_GAMES)
    charts = {title: outcomes[name].chart for name, title in MAPPED.items() if name in outcomes}
    draw_colour_map(out / "colour_map.png", experiment.teachers[0], charts)
    return text


def statistics(experiment: GamesExperiment, results: Mapping[str, Curves]) -> str:
    lines = [
        f"# Language games: {_title(experiment)}",
        "",
        "Percent agreement with the teacher, with 95% confidence intervals.",
        "",
        _scores(experiment, results),
        "",
        f"Direct instruction, one prototype a word: {direct_instruction(experiment):.1%}.",
        *_overtaking(results),
        "",
        "Welch's t-tests on the final scores; t is negative where plain is worse.",
        "",
        _tests(results),
    ]
    if experiment.reading == "selected":
        lines += [
            "",
            "The paper's text is ambiguous. This reading was selected because it gives the paper's",
            "order of conditions with the basic teacher, so that order is no independent",
            "confirmation of the paper. Compare `--reading literal`.",
        ]
    return "\n".join(lines) + "\n"


def _title(experiment: GamesExperiment) -> str:
    first, count = experiment.teachers[0].name, len(experiment.teachers)
    teachers = f"{count} teachers in turn" if count > 1 else f"teacher: {first}"
    return f"{teachers}; {experiment.reading} reading"


def _scores(experiment: GamesExperiment, results: Mapping[str, Curves]) -> str:
    games = [*(game for game in REPORTED_GAMES if game < experiment.games), experiment.games]
    rows = []
    header = ["Condition", "Replicas", *(f"Game {game}" for game in games), "Tutor cost"]
    for name, result in results.items():
        percent = 100 * result.accuracy[:, np.array(games) // TEST_EVERY - 1]
        scores = zip(percent.mean(axis=0), curves.margin(percent), strict=True)
        cells = (f"{mean:.1f} +/- {margin:.1f}" for mean, margin in scores)
        rows.append([name, str(len(percent)), *cells, f"{result.cost[:, -1].mean():.0f}"])
    return markdown(header, rows)


def _overtaking(results: Mapping[str, Curves]) -> Iterator[str]:
    """Say at which game the default learner passes the paper's best final score."""
    if DEFAULT in results:
        best = max(each.accuracy[:, -1].mean() for name, each in results.items() if name != DEFAULT)
        ahead = results[DEFAULT].steps[results[DEFAULT].accuracy.mean(axis=0) > best]
        when = f"is passed by default at game {ahead[0]}" if len(ahead) else "is not passed"
        yield f"The best final score of the paper's learner, {best:.1%}, {when}."


def _tests(results: Mapping[str, Curves]) -> str:
    rows = []
    for name, result in results.items():
        if name != "plain":
            test = curves.welch(results["plain"].accuracy[:, -1], result.accuracy[:, -1])
            here = "too few replicas for a test"
            if test:
                p = "p < 0.0001" if test.p < 0.0001 else f"p = {test.p:.2g}"
                here = f"t = {test.t:.2f}, df = {test.df:.1f}, {p}"
            rows.append([name, here, PAPERS_TESTS.get(name, "")])
    return markdown(["Plain against", "Here", "In the paper, with its own teacher"], rows)


def _plot(
    path: Path, experiment: GamesExperiment, results: Mapping[str, Curves], games: int
) -> None:
    title = f"Language games, with 95% bands\n{_title(experiment)}"
    with curves.plot(path, title, "Games", "Agreement with the teacher") as axes:
        for name, result in results.items():
            shown = result.steps <= games
            curves.draw_mean(axes, name, result.steps[shown], result.accuracy[:, shown])
