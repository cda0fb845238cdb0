"""Install the pretrained models, so that each appears whole or not at all."""

import errno
import fcntl
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from colour_learner.errors import Refusal
from show_and_tell_app.models.catalogue import MODELS, REVISION_FILE
from show_and_tell_app.models.environment import ConversionEnvironment

UNFINISHED = ".unfinished"
"""Under the models' folder. It outlasts a failure, so that the next try can resume."""
SPACE_NEEDED = 3 * 10**9
"""Bytes, at the peak: the environment, pip's cache and the downloads."""


@dataclass(frozen=True)
class InstallProgress:
    step: int
    """From 1."""
    steps: int
    task: str
    detail: str = ""
    """The latest line from pip or a download. Empty as a step begins."""


def install_models(
    names: Sequence[str], models: Path, report: Callable[[InstallProgress], None]
) -> dict[str, str]:
    """Install or replace these models, and return the cause for each one that failed.

    It takes minutes. `report` may raise to stop it. What stops all models raises `Refusal`.
    """
    models = models.absolute()
    scratch, failures = models / UNFINISHED, {}
    progress = InstallProgress(1, len(names) + 1, "Fetching PyTorch for the CPU, to convert with")
    with _only_installer(models) as lock:
        try:
            if not scratch.exists() and shutil.disk_usage(models).free < SPACE_NEEDED:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            scratch.mkdir(exist_ok=True)
            environment = ConversionEnvironment(
                scratch, lambda line: report(replace(progress, detail=line)), lock
            )
            report(progress)
            environment.prepare()
            for step, name in enumerate(names, 2):
                model = MODELS[name]
                task = f"Installing {name}, for {model.purpose} ({model.origin}, {model.licence})"
                progress = replace(progress, step=step, task=task)
                report(progress)
                try:
                    _install(name, environment, models)
                except Refusal as error:
                    failures[name] = str(error)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise Refusal(f"cannot install into {models}: {error}") from error
            shutil.rmtree(scratch, ignore_errors=True)
            raise Refusal(
                f"the disk is too full: installing needs {SPACE_NEEDED / 1e9:.0f} GB in {models} "
                "for a while. Make room, or set SHOW_AND_TELL_MODELS to another folder"
            ) from error
        if not failures:
            shutil.rmtree(scratch)
    return failures


def discard_unfinished(models: Path) -> None:
    """Delete what an interrupted install kept for resuming."""
    if (models / UNFINISHED).exists():
        with _only_installer(models):
            shutil.rmtree(models / UNFINISHED)


def _install(name: str, environment: ConversionEnvironment, models: Path) -> None:
    draft, replaced = models / UNFINISHED / "draft", models / UNFINISHED / "replaced"
    for leftover in (draft, replaced):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir()
    replaced.mkdir()
    environment.convert(name, draft)
    (draft / REVISION_FILE).write_text(f"{MODELS[name].revision}\n")
    for file in draft.iterdir():
        with file.open("rb") as written:
            os.fsync(written.fileno())
    if os.path.lexists(models / name):
        (models / name).rename(replaced / name)
    draft.rename(models / name)


@contextmanager
def _only_installer(models: Path) -> Iterator[int]:
    """Keep other installers out. It locks the folder itself, so that no lock file is left."""
    try:
        models.mkdir(parents=True, exist_ok=True)
        lock = os.open(models, os.O_RDONLY)
    except OSError as error:
        raise Refusal(f"cannot install into {models}: {error.strerror}") from error
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refusal(f"models are already being installed into {models}") from None
        yield lock
    finally:
        os.close(lock)
