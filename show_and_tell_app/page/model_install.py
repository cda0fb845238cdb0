"""The page's button that installs the pretrained models on the machine that serves it."""

from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any

from colour_learner.errors import Refusal
from show_and_tell_app.models.catalogue import MODELS, wanted_models
from show_and_tell_app.models.installing import SPACE_NEEDED, InstallProgress, install_models


class ModelInstall:
    def __init__(self, folder: Path, post: Callable[[dict[str, Any]], None]) -> None:
        """Tell `post` the state now, and from any thread whenever it changes."""
        self._folder, self._post = folder, post
        self._thread: Thread | None = None
        self._closed = False
        self._post_idle()

    def start(self) -> None:
        if self._thread and self._thread.is_alive():
            raise Refusal("the models are already being installed")
        if names := wanted_models(self._folder):
            self._thread = Thread(target=self._install, args=[names], daemon=True)
            self._thread.start()

    def close(self) -> None:
        """Stop an install at its next report. It can be resumed."""
        self._closed = True

    def _install(self, names: list[str]) -> None:
        try:
            failures = install_models(names, self._folder, self._report)
            self._post_idle("; ".join(f"{name}: {cause}" for name, cause in failures.items()), True)
        except Refusal as error:
            self._post_idle(str(error))

    def _report(self, progress: InstallProgress) -> None:
        if self._closed:
            raise Refusal("the page has stopped")
        self._post({"task": progress.task, "steps": [progress.step - 1, progress.steps]})

    def _post_idle(self, error: str = "", ended: bool = False) -> None:
        models = (MODELS[name] for name in wanted_models(self._folder))
        wanted = [f"{model.origin}, for {model.purpose} ({model.licence})" for model in models]
        self._post({"wanted": wanted, "space": SPACE_NEEDED, "error": error, "ended": ended})
