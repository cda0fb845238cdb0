"""Fixtures that every test can use."""

import os
import signal
from pathlib import Path

import pytest

from show_and_tell_app.locations import models_folder
from support.strict_skips import pytest_make_collect_report, pytest_runtest_makereport  # noqa: F401

DATA = Path(os.environ.get("SHOW_AND_TELL_DATA") or Path(__file__).parents[2] / "shared" / "data")
INSTALLED_MODELS = models_folder()


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets."""
    if not DATA.is_dir():
        pytest.skip(f"the data sets are not in {DATA}; set SHOW_AND_TELL_DATA")
    return DATA


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """No test sees the user's memory, nor the models unless it asks for them."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(home))
        patch.setenv("SHOW_AND_TELL_MODELS", str(home / "no_models"))
        yield


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell starts background jobs with Ctrl-C ignored, which their children would inherit."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def no_vosk_models(tmp_path, monkeypatch):
    """Hides those that the user has put where Vosk looks."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("VOSK_MODEL_PATH", raising=False)


@pytest.fixture
def models(request, monkeypatch):
    """The models folder, for a test marked with the models it needs: `models("whisper")`."""
    for name in request.node.get_closest_marker("models").args:
        if not (INSTALLED_MODELS / name).exists():
            pytest.skip(f"the {name} model is not installed; run show-and-tell models install")
    monkeypatch.setenv("SHOW_AND_TELL_MODELS", str(INSTALLED_MODELS))
    return INSTALLED_MODELS


@pytest.fixture
def room():
    """A private sound server, with a microphone and a speaker that share a room."""
    from support.sound import private_room

    with private_room() as room:
        yield room
