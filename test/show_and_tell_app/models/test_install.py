"""The installer around its two slow steps. `.ci/run` runs those for real."""

import shutil
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from colour_learner.errors import Refusal
from show_and_tell_app.cli.doctor_checks import check_model
from show_and_tell_app.cli.main import main
from show_and_tell_app.models import installing
from show_and_tell_app.models.catalogue import MODELS
from show_and_tell_app.models.environment import ConversionEnvironment

WORKS = "(draft / 'model.onnx').write_text('new')"
HALFWAY = "(draft / 'model.onnx').write_text('half'); "


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Runs the command, with each model's conversion replaced by a line of Python."""
    monkeypatch.setenv("SHOW_AND_TELL_MODELS", str(tmp_path))
    monkeypatch.setattr(installing, "SPACE_NEEDED", 0)
    monkeypatch.setattr(ConversionEnvironment, "prepare", lambda _: None)

    def install(**scripts):
        def convert(workshop, name, draft):
            start = f"import os, pathlib, time; draft = pathlib.Path({str(draft)!r}); "
            workshop._run(sys.executable, "-c", start + scripts[name])

        monkeypatch.setattr(ConversionEnvironment, "convert", convert)
        return CliRunner().invoke(main, ["models", "install", *scripts])

    return install


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def outdated_sam(tmp_path, monkeypatch):
    monkeypatch.setitem(MODELS, "sam", replace(MODELS["sam"], revision=99))
    (tmp_path / "sam").mkdir()
    (tmp_path / "sam" / "model.onnx").write_text("old")
    return tmp_path / "sam" / "model.onnx"


def test_a_failed_download_stops_no_other_and_the_next_try_leaves_only_models(install, tmp_path):
    result = install(dinov2=HALFWAY + "raise ConnectionError()", whisper=WORKS)
    assert result.exit_code == 1
    assert "dinov2: failed: the download failed" in result.output and "resume" in result.output
    assert listing(tmp_path) == [".unfinished", "whisper"]
    assert install(dinov2=WORKS, whisper="exit(1)").exit_code == 0
    assert listing(tmp_path) == ["dinov2", "whisper"]


def test_an_outdated_model_is_named_and_replaced(install, tmp_path, outdated_sam):
    with pytest.raises(Refusal, match=r"outdated.*models install sam"):
        check_model("sam", tmp_path)
    assert "outdated" in CliRunner().invoke(main, ["models", "list"]).output
    assert "Apache-2.0" in install(sam=WORKS).output
    assert outdated_sam.read_text() == "new"
    assert "already in" in install(sam="exit(1)").output


@pytest.mark.parametrize(
    "ending, status, message, left",
    [
        ("raise OSError(28, os.strerror(28))", 1, "disk is too full", ["sam"]),
        ("os.kill(os.getppid(), 2); time.sleep(60)", 130, "resume", [".unfinished", "sam"]),
    ],
)
def test_a_full_disk_or_ctrl_c_leaves_the_old_model(
    install, tmp_path, outdated_sam, ending, status, message, left
):
    result = install(sam=HALFWAY + ending)
    assert (result.exit_code, listing(tmp_path), outdated_sam.read_text()) == (status, left, "old")
    assert message in result.output


def test_too_little_room_is_refused_before_any_download(install, tmp_path, monkeypatch):
    monkeypatch.setattr(installing, "SPACE_NEEDED", 2 * shutil.disk_usage(tmp_path).total)
    assert "disk is too full" in install(sam=WORKS).output
    assert listing(tmp_path) == []


def test_two_installs_do_not_run_at_once(install, tmp_path):
    def start_another(_):
        installing.install_models(["sam"], tmp_path, print)

    with pytest.raises(Refusal, match="already being installed"):
        installing.install_models(["sam"], tmp_path, start_another)
