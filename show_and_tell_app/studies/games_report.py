"""What `study games` prints and writes."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from colour_learner.games.script import TEST_EVERY
from show_and_tell_app.studies import curves
from show_and_tell_app.studies.curves import Curves
from show_and_tell_app.studies.games import DEFAULT, Experiment, Outcome, direct_instruction
from show_and_tell_app.studies.games_colour_map import draw_colour_map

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


def write_report(out: Path, experiment: Experiment, outcomes: Mapping[str, Outcome]) -> str:
    """Writes every file of the study, and returns the text of `statistics.md`."""
    results = {name: outcome.curves for name, outcome in outcomes.items()}
    curves.write_curves(out / "curves.csv", results)
    text = statistics(experiment, results)
    (out / "statistics.md").write_text(text, encoding="utf-8")
    _plot(out / "curves.png", experiment, results, experiment.games)
    _plot(out / "curves_early.png", experiment, results, EARLY_GAMES)
    charts = {title: outcomes[name].chart for name, title in MAPPED.items() if name in outcomes}
    draw_colour_map(out / "colour_map.png", experiment.teachers[0], charts)
    return text


def statistics(experiment: Experiment, results: Mapping[str, Curves]) -> str:
    lines = [
        f"# Language games: {_title(experiment)}",
        "",
        "Percent agreement with the teacher, with 95% confidence intervals.",
        "",
        *_table(list(_score_rows(experiment, results))),
        "",
        f"Direct instruction, one prototype a word: {direct_instruction(experiment):.1%}.",
        *_overtaking(results),
        "",
        "Welch's t-tests on the final scores; t is negative where plain is worse.",
        "",
        *_table(list(_test_rows(results))),
    ]
    if experiment.reading == "selected":
        lines += [
            "",
            "The paper's text is ambiguous. This reading was selected because it gives the paper's",
            "order of conditions, so that order is no independent confirmation of the paper.",
            "Compare `--reading literal`.",
        ]
    return "\n".join(lines) + "\n"


def _title(experiment: Experiment) -> str:
    first, count = experiment.teachers[0].name, len(experiment.teachers)
    teachers = f"{count} teachers in turn" if count > 1 else f"teacher: {first}"
    return f"{teachers}; {experiment.reading} reading"


def _score_rows(experiment: Experiment, results: Mapping[str, Curves]) -> Iterator[list[str]]:
    games = [*(game for game in REPORTED_GAMES if game < experiment.games), experiment.games]
    yield ["Condition", "Replicas", *(f"Game {game}" for game in games), "Tutor cost"]
    for name, result in results.items():
        percent = 100 * result.accuracy[:, np.array(games) // TEST_EVERY - 1]
        scores = zip(percent.mean(axis=0), curves.margin(percent), strict=True)
        cells = (f"{mean:.1f} +/- {margin:.1f}" for mean, margin in scores)
        yield [name, str(len(percent)), *cells, f"{result.cost[:, -1].mean():.0f}"]


def _overtaking(results: Mapping[str, Curves]) -> Iterator[str]:
    if DEFAULT in results:
        best = max(each.accuracy[:, -1].mean() for name, each in results.items() if name != DEFAULT)
        ahead = results[DEFAULT].steps[results[DEFAULT].accuracy.mean(axis=0) > best]
        when = f"is passed by default at game {ahead[0]}" if len(ahead) else "is not passed"
        yield f"The best final score of the paper's learner, {best:.1%}, {when}."


def _test_rows(results: Mapping[str, Curves]) -> Iterator[list[str]]:
    yield ["Plain against", "Here", "In the paper, with its own teacher"]
    for name, result in results.items():
        if name != "plain":
            test = curves.welch(results["plain"].accuracy[:, -1], result.accuracy[:, -1])
            here = "too few replicas"
            if test:
                p = "p < 0.0001" if test.p < 0.0001 else f"p = {test.p:.2g}"
                here = f"t = {test.t:.2f}, df = {test.df:.1f}, {p}"
            yield [name, here, PAPERS_TESTS.get(name, "")]


def _table(rows: list[list[str]]) -> Iterator[str]:
    """Markdown, padded so that it also reads well in a terminal."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
        yield "| " + " | ".join(map(str.ljust, row, widths)) + " |"


def _plot(path: Path, experiment: Experiment, results: Mapping[str, Curves], games: int) -> None:
    title = f"Language games, with 95% bands\n{_title(experiment)}"
    with curves.plot(path, title, "Games", "Agreement with the teacher") as axes:
        for name, result in results.items():
            shown = result.steps <= games
            curves.draw_mean(axes, name, result.steps[shown], result.accuracy[:, shown])
