"""The command that installs the pretrained models."""

import click

from show_and_tell_app.locations import models_folder
from show_and_tell_app.models.catalogue import MODELS, install_model


@click.group()
def models() -> None:
    """Manage the optional pretrained models."""


@models.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MODELS)))
def install(names: tuple[str, ...]) -> None:
    """Download and convert the models once. The folder can then be copied to an offline robot."""
    folder, failed = models_folder(), False
    for name in names or MODELS:
        if (folder / name).exists():
            click.echo(f"{name}: already in {folder}")
            continue
        click.echo(f"{name}: installing, for {MODELS[name]}")
        try:
            install_model(name, folder)
        except Exception as error:  # Whatever stops one model must not stop the others.
            click.echo(f"{name}: failed: {error}", err=True)
            failed = True
        else:
            click.echo(f"{name}: installed in {folder}")
    if failed:
        raise SystemExit(1)
