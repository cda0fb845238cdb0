"""The teachers of `study games`, two of them made from records of how people name colours.

A human teacher gives the answer of one of those people, drawn at random, so it does not always
agree with itself. The right answer in a test is the commonest one.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from colour_learner.concepts.conceptual_space import Floats
from colour_learner.errors import Refusal
from colour_learner.games import teachers
from colour_learner.games.teachers import Teacher
from dialogue_manager.language.spelling import normalise_word
from show_and_tell_app.datasets.spreadsheets import read_rows

Lab: TypeAlias = tuple[float, ...]
Answers: TypeAlias = Mapping[tuple[Lab, str], float]
"""How many people gave a colour a word."""

LAB_LIMIT = 200.0
# Relative XYZ under a D50 white to the same under D65, by the Bradford transform.
_D50_WHITE = np.array([0.96422, 1.0, 0.82521])
_D65_WHITE = np.array([0.95047, 1.0, 1.08883])
_BRADFORD = np.array(
    [[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]]
)


def load_teachers(name: str, data: Path | None, language: str | None) -> list[Teacher]:
    if language is not None and name != "wcs":
        raise Refusal("--language needs --teacher wcs")
    if name in ("basic", "careless"):
        if data is not None:
            raise Refusal("--data needs --teacher english_colour_names or --teacher wcs")
        return [teachers.basic_teacher() if name == "basic" else teachers.careless_teacher()]
    if data is None:
        raise Refusal(f"--teacher {name} needs --data, the folder that holds that data set")
    if (data / name).is_dir():
        data /= name
    return wcs_teachers(data, language) if name == "wcs" else [english_teacher(data)]


def english_teacher(folder: Path) -> Teacher:
    """Make a teacher from English speakers' use of the 11 basic terms, counted in L*a*b* bins."""
    path = folder / "lab_bin_counts.csv"
    answers: dict[tuple[Lab, str], float] = defaultdict(float)
    for line, row in read_rows(path, ("term", "l", "a", "b", "count")):
        word = _word(row["term"]).replace("gray", "grey")
        if word in teachers.FOCAL_COLOURS:
            count = _number(path, line, row, "count", 0, 1e12)
            if count:
                answers[_lab(path, line, row, ("l", "a", "b")), word] += count
    if not answers:
        raise Refusal(f"{path} has no answer that is one of the 11 basic English colour terms")
    words, bins, counts = _tabulate(answers)
    stimuli = teachers.lab_of(teachers.rgb_stimuli())
    return teachers.teacher_from_counts("English", words, d50_to_d65(bins), counts, stimuli)


def wcs_teachers(folder: Path, language: str | None) -> list[Teacher]:
    """Make a teacher for each language of the World Color Survey, with its chips as stimuli."""
    path = folder / "mun_2_lab.csv"
    axes = ("l_star", "a_star", "b_star")
    chips = {
        row["chip_nr"]: _lab(path, line, row, axes)
        for line, row in read_rows(path, ("chip_nr", *axes))
    }
    rows = read_rows(folder / "lang.csv", ("lang_nr", "lang_name"))
    names = {row["lang_nr"]: row["lang_name"] for _, row in rows}

    path = folder / "term.csv"
    references = [("chip_nr", set(chips), "mun_2_lab.csv"), ("lang_nr", set(names), "lang.csv")]
    answers: dict[str, Counter[tuple[Lab, str]]] = defaultdict(Counter)
    for line, row in read_rows(path, ("lang_nr", "chip_nr", "term_abb")):
        if word := _word(row["term_abb"]):
            for column, known, file in references:
                if row[column] not in known:
                    raise Refusal(f"{path}, line {line}: {column} {row[column]!r} is not in {file}")
            answers[row["lang_nr"]][chips[row["chip_nr"]], word] += 1
    if not answers:
        raise Refusal(f"{path} has no answers")

    found = []
    for number in filter(answers.__contains__, names):
        if language is None or language.casefold() in (number, names[number].casefold()):
            words, colours, counts = _tabulate(answers[number])
            found.append(
                teachers.teacher_from_counts(names[number], words, colours, counts, colours)
            )
    if not found:
        surveyed = ", ".join(names[number] for number in answers)
        raise Refusal(f"{path} has no answers in {language!r}; it has {surveyed}")
    return found


def d50_to_d65(lab: Floats) -> Floats:
    """Convert L*a*b* from the English data's D50 white to the D65 that is used everywhere else."""
    knee = 6 / 29
    curved = (lab[:, :1] + 16) / 116 + lab[:, [1, 0, 2]] * [1 / 500, 0, -1 / 200]
    xyz = np.where(curved > knee, curved**3, 3 * knee**2 * (curved - 4 / 29)) * _D50_WHITE
    cones = xyz @ _BRADFORD.T * (_BRADFORD @ _D65_WHITE) / (_BRADFORD @ _D50_WHITE)
    xyz = cones @ np.linalg.inv(_BRADFORD).T / _D65_WHITE
    x, y, z = np.where(xyz > knee**3, np.cbrt(xyz), xyz / (3 * knee**2) + 4 / 29).T
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=1)


def _tabulate(answers: Answers) -> tuple[list[str], Floats, Floats]:
    """Return words, colours, and counts by both, sorted so that the rows' order does not matter."""
    words = sorted({word for _, word in answers})
    colours = sorted({colour for colour, _ in answers})
    counts = [[answers.get((colour, word), 0) for word in words] for colour in colours]
    return words, np.array(colours), np.array(counts, float)


@cache
def _word(cell: str) -> str:
    return normalise_word(cell).rstrip(".")


def _lab(path: Path, line: int, row: Mapping[str, str], columns: Sequence[str]) -> Lab:
    return tuple(_number(path, line, row, column, -LAB_LIMIT, LAB_LIMIT) for column in columns)


def _number(
    path: Path, line: int, row: Mapping[str, str], column: str, least: float, most: float
) -> float:
    try:
        number = float(row[column])
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise Refusal(
            f"{path}, line {line}: {column} is {row[column]!r}, "
            f"not a plain number from {least:g} to {most:g}"
        )
    return number
