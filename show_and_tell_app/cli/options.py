"""Command-line options, made from the settings that the ROS parameters are made from."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any, TypeVar

import click

from show_and_tell_app.components.settings import LearnerSettings
from show_and_tell_app.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])
Chosen = TypeVar("Chosen", bound=Settings)


def options(kind: type[Settings], *names: str) -> Callable[[Command], Command]:
    """Make a decorator that adds an option for each named field, or for every field."""

    def decorate(command: Command) -> Command:
        for spec in reversed(fields(kind)):
            if spec.name in names or not names:
                choices = spec.metadata["choices"]
                command = click.option(
                    "--" + spec.name.replace("_", "-"),
                    type=click.Choice(choices) if choices else type(spec.default),
                    is_flag=isinstance(spec.default, bool),
                    default=spec.default,
                    show_default=bool(spec.default),
                    help=spec.metadata["description"],
                )(command)
        return command

    return decorate


def chosen(kind: type[Chosen], values: Mapping[str, Any]) -> Chosen:
    """Build the settings of one kind from a command's option values."""
    return kind(**{spec.name: values[spec.name] for spec in fields(kind) if spec.name in values})


def echo_json(entry: Mapping[str, Any]) -> None:
    click.echo(json.dumps(entry))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


memory_option = options(LearnerSettings, "memory")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
