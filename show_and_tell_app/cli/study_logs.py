"""`study logs`: score the sessions that people taught."""

from pathlib import Path

import click

_COLUMNS = ("participant", "policy", "sessions", "turns", "minutes", "accuracy", "cost")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--test",
    metavar="LABELS.csv",
    type=click.Path(path_type=Path),
    required=True,
    help="Labelled photos that were not in the lessons.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    help="A folder in which to write the table as participants.csv.",
)
def logs(folder: Path, test: Path, out: Path | None) -> None:
    """Give accuracy and cost for each participant and policy logged by teach --log DIR."""
    from show_and_tell_app.datasets.labels import read_labels
    from show_and_tell_app.locations import models_folder
    from show_and_tell_app.studies.logs import score_logs
    from show_and_tell_app.studies.tables import markdown, write_csv

    rows = [
        [
            outcome.tutor,
            outcome.policy,
            outcome.sessions,
            outcome.turns,
            round(outcome.minutes, 1),
            "" if outcome.accuracy is None else f"{outcome.accuracy:.3f}",
            outcome.cost,
        ]
        for outcome in score_logs(folder, read_labels(test), models_folder())
    ]
    click.echo(markdown(_COLUMNS, rows))
    if out:
        out.mkdir(parents=True, exist_ok=True)
        write_csv(out / "participants.csv", _COLUMNS, rows)
