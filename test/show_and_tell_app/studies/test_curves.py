import numpy as np
import pytest

from show_and_tell_app.studies.curves import Curves, margin, welch, write_curves
from show_and_tell_app.studies.tables import write_csv


def test_curves_are_written_as_means(tmp_path):
    curves = Curves(np.array([10, 20]), np.array([[0, 0.5], [0.5, 1]]), np.array([[5, 6], [6, 9]]))
    write_curves(tmp_path / "curves.csv", {"sarsa": curves})
    assert (tmp_path / "curves.csv").read_text() == (
        "condition,step,accuracy,cost\nsarsa,10,0.2500,5.50\nsarsa,20,0.7500,7.50\n"
    )


def test_statistics_match_those_worked_by_hand():
    first, second = np.array([1.0, 2, 3]), np.array([2.0, 4, 6])
    assert margin(first) == pytest.approx(4.303 / 3**0.5, abs=1e-3)
    assert welch(first, second)[:2] == pytest.approx((-2 / (5 / 3) ** 0.5, 50 / 17))
    assert welch(first[:1], second) is None
    assert welch(np.ones(3), np.ones(3)) is None


def test_text_never_becomes_a_formula(tmp_path):
    write_csv(tmp_path / "table.csv", ["name", "cost"], [["=1+1", -2], [" @a;+b", 0]])
    assert (tmp_path / "table.csv").read_text() == "name,cost\n'=1+1,-2\n' @a;'+b,0\n"
