"""The command that runs the 2009 paper's experiment."""

import time
from pathlib import Path

import click

from colour_learner.errors import Refusal

MOST_GAMES = 20_000
MOST_REPLICAS = 3_000
DEFAULT_REPLICAS = 46
"""One for each language of the World Color Survey sample that the docs report on."""


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="games",
    show_default=True,
    help="The folder for curves.csv, the plots and the statistics.",
)
@click.option(
    "--teacher",
    type=click.Choice(["basic", "careless", "english_colour_names", "wcs"]),
    default="basic",
    show_default=True,
    help="The paper's 11 basic terms, the same with 10% wrong words, or human naming data.",
)
@click.option("--data", type=click.Path(path_type=Path), help="The human naming data's folder.")
@click.option("--language", help="One wcs language, by name or number, instead of each in turn.")
@click.option(
    "--reading",
    type=click.Choice(["selected", "literal"]),
    default="selected",
    show_default=True,
    help="How to read the paper where it is ambiguous. Only 'selected' gives its ordering.",
)
@click.option(
    "--games",
    "game_count",
    type=click.IntRange(10, MOST_GAMES),
    default=2000,
    show_default=True,
    help="Games in a replica, a multiple of 10.",
)
@click.option(
    "--replicas",
    type=click.IntRange(1, MOST_REPLICAS),
    default=300,
    show_default=True,
    help="Replicas of each of the paper's five conditions.",
)
@click.option(
    "--default-replicas",
    type=click.IntRange(0, MOST_REPLICAS),
    help="Replicas of the default learner, which is slower. [default: --replicas, at most 46]",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
def games(
    out: Path,
    teacher: str,
    data: Path | None,
    language: str | None,
    reading: str,
    game_count: int,
    replicas: int,
    default_replicas: int | None,
    seed: int,
) -> None:
    """Play the 2009 paper's language games, with its learner and with the default one."""
    from colour_learner.games.rules import CONDITIONS
    from colour_learner.games.script import TEST_EVERY
    from show_and_tell_app.studies.curves import make_folder
    from show_and_tell_app.studies.games import DEFAULT, GamesExperiment, play_default, play_paper
    from show_and_tell_app.studies.games_report import write_report
    from show_and_tell_app.studies.games_teachers import load_teachers

    if game_count % TEST_EVERY:
        raise Refusal(f"--games must be a multiple of {TEST_EVERY}, the games between two tests")
    if default_replicas is None:
        default_replicas = min(replicas, DEFAULT_REPLICAS)
    teachers = load_teachers(teacher, data, language)
    experiment = GamesExperiment(teachers, reading, game_count, replicas, default_replicas, seed)
    make_folder(out)

    click.echo(f"Playing the paper's five conditions, {replicas} replicas each", err=True)
    start = time.monotonic()
    outcomes = {condition: play_paper(experiment, condition) for condition in CONDITIONS}
    click.echo(f"They took {time.monotonic() - start:.1f} s", err=True)
    if default_replicas:
        click.echo(f"Playing the default learner, {default_replicas} replicas", err=True)
        outcomes[DEFAULT] = play_default(experiment)
    click.echo(write_report(out, experiment, outcomes))
    click.echo(f"The curves, plots and statistics are in {out}")
