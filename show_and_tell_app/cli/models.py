"""The commands that list and install the pretrained models."""

import shutil
import sys
from typing import TYPE_CHECKING

import click

from show_and_tell_app.locations import models_folder
from show_and_tell_app.models.catalogue import MODELS, ModelState, model_state, wanted_models

if TYPE_CHECKING:
    from show_and_tell_app.models.installing import InstallProgress

_CLEAR_LINE = "\r\x1b[K"


@click.group()
def models() -> None:
    """Manage the optional pretrained models."""


@models.command("list")
def list_() -> None:
    """Show each model's state, purpose and licence."""
    folder = models_folder()
    for name, model in MODELS.items():
        state = model_state(name, folder)
        click.echo(f"{name:8} {state:14} for {model.purpose} ({model.origin}, {model.licence})")
    advice = ". To get the rest: show-and-tell models install" if wanted_models(folder) else ""
    click.echo(f"They are kept in {folder}{advice}")


@models.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MODELS)))
def install(names: tuple[str, ...]) -> None:
    """Download and convert those that are missing or outdated. If stopped, it resumes.

    The folder can then be copied to an offline robot.
    """
    from show_and_tell_app.models.installing import UNFINISHED, discard_unfinished, install_models

    folder, wanted = models_folder(), []
    for name in dict.fromkeys(names or MODELS):
        state = model_state(name, folder)
        if state is ModelState.INSTALLED:
            click.echo(f"{name}: already in {folder}")
        else:
            click.echo(f"{name}: {state}")
            wanted.append(name)
    if not wanted:
        if not wanted_models(folder):
            discard_unfinished(folder)
        return
    try:
        failures = install_models(wanted, folder, _show)
    finally:
        _overwrite_line("")
        if (folder / UNFINISHED).exists():
            click.echo(
                "Not finished; the models that were installed still work. Run the command again "
                f"to resume, or delete {folder / UNFINISHED} to get the space back.",
                err=True,
            )
    for name in wanted:
        outcome = f"failed: {failures[name]}" if name in failures else f"installed in {folder}"
        click.echo(f"{name}: {outcome}", err=name in failures)
    if failures:
        raise SystemExit(1)


def _show(progress: "InstallProgress") -> None:
    _overwrite_line(progress.detail and f"  {progress.detail}")
    if not progress.detail:
        click.echo(f"[{progress.step}/{progress.steps}] {progress.task}")


def _overwrite_line(text: str) -> None:
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        click.echo(_CLEAR_LINE + click.unstyle(text)[:width], err=True, nl=False)
