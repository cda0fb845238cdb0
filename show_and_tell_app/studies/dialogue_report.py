"""The 2017 experiment's three plots, its tables and its significance tests."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from show_and_tell_app.studies.curves import (
    Array,
    Curves,
    draw_mean,
    margin,
    plot,
    welch,
    write_curves,
)
from show_and_tell_app.studies.dialogue import ABLATION, PAPER, Condition, DialogueResults
from show_and_tell_app.studies.tables import markdown, write_csv

_MEASURES = ("accuracy", "cost", "R_perf")


def write_report(
    out: Path, results: DialogueResults, conditions: Sequence[Condition], heading: str
) -> str:
    """Write every file, and return the text of `statistics.md`."""
    named = {condition.policy: results.curves[condition] for condition in conditions}
    write_curves(out / "curves.csv", named)
    write_csv(
        out / "folds.csv",
        ["condition", "fold", "accuracy", "cost"],
        [
            [name, fold, f"{curves.accuracy[fold, -1]:.4f}", curves.cost[fold, -1]]
            for name, curves in named.items()
            for fold in range(len(curves.cost))
        ],
    )
    _draw(out, named)
    folds, length = len(results.curves[conditions[0]].cost), results.curves[conditions[0]].steps[-1]
    sections = [
        f"{heading}\nAfter {length} objects: the mean of {folds} fold(s) and its 95% interval. "
        f"No object was found in {results.not_found} photo(s).",
        markdown(
            ["condition", "learner", *_MEASURES],
            [[c.policy, c.learner, *_summary(results.curves[c])] for c in conditions],
        ),
    ]
    if len(named) > 1:
        sections += ["Differences, with the two-sided p of Welch's t-test:", _tests(named)]
    if all(condition in results.curves for condition in ABLATION):
        sections += _ablation(out, results.curves)
    text = "\n\n".join(sections)
    (out / "statistics.md").write_text(text + "\n", encoding="utf-8")
    return text


def final_measures(curves: Curves) -> tuple[Array, Array, Array]:
    """Return each fold's accuracy, cost and R_perf. A robot starts with no words, at accuracy 0."""
    accuracy, cost = curves.accuracy[:, -1], curves.cost[:, -1]
    return accuracy, cost, np.divide(accuracy, cost, out=np.zeros_like(cost), where=cost > 0)


def _summary(curves: Curves) -> list[str]:
    return [
        f"{runs.mean():{style}} ± {margin(runs):{style}}"
        for runs, style in zip(final_measures(curves), (".3f", ".0f", ".5f"), strict=True)
    ]


def _tests(named: Mapping[str, Curves]) -> str:
    rows = []
    for first, second in combinations(named, 2):
        row = [f"{second} - {first}"]
        pairs = zip(final_measures(named[second]), final_measures(named[first]), strict=True)
        for (these, those), style in zip(pairs, ("+.3f", "+.0f", "+.5f"), strict=True):
            test = welch(these, those)
            row += [f"{these.mean() - those.mean():{style}}", f"{test.p:.2g}" if test else "n/a"]
        rows.append(row)
    return markdown(["", *(column for name in _MEASURES for column in (name, "p"))], rows)


def _ablation(out: Path, curves: Mapping[Condition, Curves]) -> list[str]:
    """Write the ablation's curves, and return its sections of the report."""

    def parts(condition: Condition) -> list[str]:
        features = "paper" if condition.features == PAPER else condition.features
        return [features, condition.learner, condition.policy]

    write_curves(out / "ablation.csv", {"/".join(parts(c)): curves[c] for c in ABLATION})
    effects, before = [], ABLATION[0]
    # The learner goes first: the paper's is tuned to the scale of the paper's features.
    for part in ("learner", "features", "policy"):
        after = replace(before, **{part: "default"})
        change = np.subtract(final_measures(curves[after]), final_measures(curves[before]))
        accuracy, cost, _ = change.mean(axis=1)
        effects.append([part, f"{accuracy:+.3f}", f"{cost:+.0f}"])
        before = after
    return [
        "Ablation. The sgd learner is tuned for the paper's features only:",
        markdown(
            ["features", "learner", "policy", *_MEASURES],
            [[*parts(condition), *_summary(curves[condition])] for condition in ABLATION],
        ),
        "From the paper's method to the defaults, changing one part after another:",
        markdown(["part", "accuracy", "cost"], effects),
    ]


def _draw(out: Path, named: Mapping[str, Curves]) -> None:
    objects, accuracy, cost = (
        "Objects shown",
        "Accuracy on photos not taught",
        "Tutor's cost so far",
    )
    with plot(out / "accuracy.png", "Accuracy", objects, accuracy) as axes:
        for name, curves in named.items():
            draw_mean(axes, name, curves.steps, curves.accuracy)
    with plot(out / "cost.png", "Tutoring cost", objects, cost) as axes:
        for name, curves in named.items():
            draw_mean(axes, name, curves.steps, curves.cost)
    with plot(out / "accuracy_by_cost.png", "Accuracy against cost", cost, accuracy) as axes:
        for name, curves in named.items():
            draw_mean(axes, name, curves.cost.mean(0), curves.accuracy)
            # The paper's R_perf is the slope from the origin to a curve's end.
            end = [0, curves.cost[:, -1].mean()], [0, curves.accuracy[:, -1].mean()]
            colour = axes.lines[-1].get_color()
            axes.plot(*end, ":o", color=colour, linewidth=0.8, markersize=4, markevery=[1])
