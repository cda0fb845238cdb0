import csv

import pytest
from click.testing import CliRunner

from show_and_tell_app.cli.main import main
from support.app import ROOT
from support.studies import write_photos


@pytest.fixture(scope="module")
def labels(tmp_path_factory):
    return write_photos(tmp_path_factory.mktemp("photos"), 36)


def study(labels, out, *options):
    return CliRunner().invoke(main, ["study", "dialogue", str(labels), "--out", str(out), *options])


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_experiment_writes_its_curves_plots_and_statistics(labels, tmp_path):
    result = study(labels, tmp_path, "--folds", "2", "--ablation")
    assert result.exit_code == 0, result.output
    curves = rows(tmp_path / "curves.csv")
    assert list(curves[0]) == ["condition", "step", "accuracy", "cost"]
    assert [(row["condition"], row["step"]) for row in curves] == [
        (name, step)
        for name in ("constant", "decay_fast", "decay_slow", "sarsa", "default")
        for step in ("10", "20")
    ]
    final = {row["condition"]: row for row in curves}
    assert all(0.7 < float(row["accuracy"]) <= 1 for row in final.values())
    assert 20 <= float(final["default"]["cost"]) < float(final["constant"]["cost"])

    ablation = {row["condition"]: row for row in rows(tmp_path / "ablation.csv")}
    assert len(ablation) == 8
    assert ablation["paper/sgd/constant"]["cost"] == final["constant"]["cost"]
    assert ablation["default/sgd/constant"]["cost"] != final["constant"]["cost"]
    for name in ("accuracy", "cost", "accuracy_by_cost"):
        assert (tmp_path / f"{name}.png").read_bytes().startswith(b"\x89PNG")
    statistics = (tmp_path / "statistics.md").read_text()
    assert "R_perf" in statistics
    assert "sarsa - constant" in statistics


def test_the_example_policy_runs_from_outside_the_package(labels, tmp_path, monkeypatch):
    assert len((ROOT / "examples" / "custom_policy.py").read_text().splitlines()) <= 30
    monkeypatch.syspath_prepend(ROOT / "examples")
    name = "custom_policy:MarginPolicy"
    result = study(labels, tmp_path, "--folds", "1", "--policy", name, "--learner", "default")
    assert result.exit_code == 0, result.output
    final = rows(tmp_path / "curves.csv")[-1]
    assert final["condition"] == name
    assert float(final["accuracy"]) > 0.8
    assert 20 <= float(final["cost"]) < 100


def test_bad_input_is_refused_and_nothing_is_reported(labels, tmp_path):
    few = labels.with_name("few.csv")
    few.write_text("\n".join(labels.read_text().splitlines()[:9]))
    broken = labels.with_name("broken.csv")
    broken.write_text(labels.read_text() + "\nfew.csv,red,cube")
    for file, options, cause in [
        (few, [], "needs 10 photos"),
        (broken, ["--policy", "constant"], "few.csv"),
        (labels, ["--policy", "kind"], "unknown policy 'kind'"),
        (tmp_path / "absent.csv", [], "cannot read"),
    ]:
        result = study(file, tmp_path, *options)
        assert result.exit_code == 1
        assert cause in result.output
    assert not list(tmp_path.iterdir())
