"""The command's entry point. Each subcommand imports what it needs only when it runs."""

from typing import Any

import click

from colour_learner.errors import Refusal
from show_and_tell_app.cli import (
    demo,
    doctor,
    models,
    photos,
    study_dialogue,
    study_games,
    study_logs,
    study_train,
    teach,
    transcribe,
    vocabulary,
)
from show_and_tell_app.process import limit_blas_threads
from show_and_tell_app.version import version

INTERRUPTED = 130
"""The shell's exit status for Ctrl-C."""


class _Commands(click.Group):
    """A group that reports a refusal or a system error as a message, without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(str(error)) from error
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


def _print_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(f"show-and-tell {version()}")
        context.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    expose_value=False,
    callback=_print_version,
    help="Print the version.",
)
def main() -> None:
    """Teach a robot colour, shape and object words by showing it things and talking."""
    limit_blas_threads()


@main.group(
    commands=[
        study_games.games,
        study_dialogue.dialogue,
        study_logs.logs,
        study_train.train_tutor,
        study_train.train_sarsa,
    ]
)
def study() -> None:
    """Run the papers' experiments, or analyse logged lessons."""


for command in (
    demo.demo,
    teach.teach,
    photos.learn,
    photos.describe,
    photos.find,
    vocabulary.words,
    vocabulary.forget,
    vocabulary.history,
    vocabulary.undo,
    vocabulary.redo,
    vocabulary.purge,
    vocabulary.export,
    vocabulary.import_,
    vocabulary.restore,
    transcribe.transcribe,
    models.models,
    doctor.doctor,
):
    main.add_command(command)
