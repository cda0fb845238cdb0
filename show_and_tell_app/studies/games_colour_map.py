"""A picture of how the teacher and the learners divide a colour chart into words."""

from collections.abc import Mapping
from pathlib import Path

import cv2
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import ndimage
from scipy.spatial import KDTree

from colour_learner.concepts.conceptual_space import NONE, Floats, Integers
from colour_learner.games.teachers import Teacher, lab_of

ROWS, HUES, GREYS = 32, 72, 4
SATURATION = 0.8
SMALLEST_LABELLED = 12
"""Cells that a region needs before its word is written on it."""


def chart_colours(teacher: Teacher) -> Floats:
    """List the chart: greys, then hue by lightness, each as the nearest of the
    teacher's stimuli.
    """
    hls = np.zeros((ROWS, GREYS + HUES, 3), np.float32)
    hls[:, GREYS:, 0] = np.linspace(0, 360, HUES, endpoint=False)
    hls[..., 1] = np.linspace(0.97, 0.03, ROWS)[:, None]
    hls[:, GREYS:, 2] = SATURATION
    chart = lab_of(cv2.cvtColor(hls, cv2.COLOR_HLS2RGB).reshape(-1, 3))
    return teacher.stimuli[KDTree(teacher.stimuli).query(chart)[1]]


def draw_colour_map(path: Path, teacher: Teacher, learned: Mapping[str, Integers]) -> None:
    """Draw the map. `learned` holds, by title, a learner's word for each of `chart_colours`."""
    colours = chart_colours(teacher)
    truth = teacher.right_answers(colours)
    figure = Figure(figsize=(11, 2.6 * ((len(learned) + 3) // 2)), dpi=130, layout="constrained")
    figure.suptitle("Words for a colour chart, after the last game of the first replica")
    panels = iter(figure.subplots((len(learned) + 3) // 2, 2).ravel())
    _show(next(panels), "The chart: greys, then hue by lightness", colours)
    _show_words(next(panels), f"Teacher: {teacher.name}", truth, teacher)
    for title, names in learned.items():
        agreement = np.mean(names == truth)
        _show_words(next(panels), f"{title}: {agreement:.0%} of the chart agrees", names, teacher)
    for spare in panels:
        spare.set_axis_off()
    figure.savefig(path)


def _show_words(axes: Axes, title: str, names: Integers, teacher: Teacher) -> None:
    palette = _palette(teacher)
    _show(axes, title, palette[names])
    grid = names.reshape(ROWS, -1)
    for word in np.unique(names):
        # The label goes where the word's region is deepest.
        depth = ndimage.distance_transform_edt(np.pad(grid == word, 1))[1:-1, 1:-1]
        if (grid == word).sum() >= SMALLEST_LABELLED:
            row, column = np.unravel_index(depth.argmax(), depth.shape)
            axes.text(
                float(column),
                float(row),
                "no word" if word == NONE else teacher.words[word],
                color="black" if palette[word, 0] > 55 else "white",
                fontsize=8,
                ha="center",
                va="center",
                parse_math=False,
            )


def _palette(teacher: Teacher) -> Floats:
    """Pick each word's prototype, or where a rare word is likeliest. The last row is "no word"."""
    chances = np.diff(teacher.naming.thresholds, prepend=0)
    palette = np.vstack([teacher.naming.points[chances.argmax(axis=0)], [50, 0, 0]])
    for colour, word in teacher.prototypes():
        palette[word] = colour
    return palette


def _show(axes: Axes, title: str, colours: Floats) -> None:
    lab = colours.reshape(ROWS, -1, 3).astype(np.float32)
    axes.imshow(cv2.cvtColor(lab, cv2.COLOR_Lab2RGB).clip(0, 1), interpolation="nearest")
    axes.set_title(title, fontsize=10, parse_math=False)
    axes.set(xticks=[], yticks=[])
