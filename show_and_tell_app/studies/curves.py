"""Learning curves: their file, their statistics and the look of their plots."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy import stats

from colour_learner.errors import Refusal
from show_and_tell_app.studies.tables import write_csv

Array = NDArray[np.float64]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072B2", "#999999", "#E69F00", "#CC79A7", "#56B4E9", "#D55E00", "#000000")
_DEFAULT_COLOUR = "#009E73"


@dataclass(frozen=True)
class Curves:
    """One condition's runs. `accuracy` and `cost` have a row per run and a column per step."""

    steps: NDArray[np.int64]
    accuracy: Array
    cost: Array


def make_folder(out: Path) -> None:
    """Make the output folder before the study, so that a bad `--out` wastes no time."""
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot make the folder {out}: {error.strerror}") from error


def write_curves(path: Path, conditions: Mapping[str, Curves]) -> None:
    rows = [
        [name, step, f"{accuracy:.4f}", f"{cost:.2f}"]
        for name, curves in conditions.items()
        for step, accuracy, cost in zip(
            curves.steps, curves.accuracy.mean(0), curves.cost.mean(0), strict=True
        )
    ]
    write_csv(path, ["condition", "step", "accuracy", "cost"], rows)


def margin(runs: Array) -> Array:
    """Return half the width of the 95% confidence interval of the mean over the first axis."""
    if len(runs) < 2:
        return np.zeros(runs.shape[1:])
    return stats.t.ppf(0.975, len(runs) - 1) * runs.std(0, ddof=1) / np.sqrt(len(runs))


class Welch(NamedTuple):
    t: float
    df: float
    p: float
    """Two-sided."""


def welch(first: Array, second: Array) -> Welch | None:
    """Run Welch's t-test, or return None where there are too few runs or they never vary."""
    if min(len(first), len(second)) < 2 or np.ptp(first) == np.ptp(second) == 0:
        return None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Precision loss")  # One side may be constant.
        result = stats.ttest_ind(first, second, equal_var=False)
    return Welch(float(result.statistic), float(result.df), float(result.pvalue))


@contextmanager
def plot(path: Path, title: str, x_label: str, y_label: str) -> Iterator[Axes]:
    """Give axes to draw on, and save them with a legend on leaving. It needs no display."""
    figure = Figure(figsize=(7, 4.4), dpi=130, layout="constrained")
    axes = figure.subplots()
    axes.set(title=title, xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    yield axes
    axes.legend(frameon=False)
    figure.savefig(path)


def draw_mean(axes: Axes, name: str, x: NDArray[np.int64] | Array, runs: Array) -> None:
    """Draw the mean of the runs with its 95% band. `default` has the same colour in every plot."""
    drawn = sum(not str(line.get_label()).startswith("_") for line in axes.lines)
    colour = _DEFAULT_COLOUR if name == "default" else _COLOURS[drawn % len(_COLOURS)]
    mean, half = runs.mean(0), margin(runs)
    axes.plot(x, mean, label=name, color=colour, linewidth=2.2 if name == "default" else 1.5)
    axes.fill_between(x, mean - half, mean + half, color=colour, alpha=0.18, linewidth=0)
