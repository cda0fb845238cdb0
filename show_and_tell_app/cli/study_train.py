"""`study train-tutor` and `study train-sarsa`: rebuild the two shipped models."""

from pathlib import Path

import click

from colour_learner.errors import Refusal

_out = click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    required=True,
    help="The JSON file to write.",
)


@click.command("train-tutor")
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@_out
def train_tutor(corpus: Path, out: Path) -> None:
    """Count the natural tutor's act statistics in the BURCHAK CORPUS."""
    from dialogue_manager.tutor.burchak import read_corpus
    from dialogue_manager.tutor.ngram import ActModel

    dialogues = read_corpus(corpus)
    out.write_text(ActModel.train(dialogues).to_json(), encoding="utf-8")
    click.echo(f"Counted {len(dialogues)} dialogues into {out}")


@click.command("train-sarsa")
@click.option(
    "--lessons", type=click.IntRange(1), default=400, show_default=True, help="Of 500 objects each."
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@_out
def train_sarsa(lessons: int, seed: int, out: Path) -> None:
    """Train the 2017 paper's two MDPs against the simulated tutor."""
    from show_and_tell_app.locations import models_folder
    from show_and_tell_app.studies import sarsa_training as training

    if not out.parent.is_dir():
        raise Refusal(f"there is no folder {out.parent}")
    specimens = training.render_specimens(training.RENDERS, seed, models_folder())
    tables = training.train(specimens, lessons, seed, models_folder())
    out.write_text(training.tables_to_json(tables), encoding="utf-8")
    click.echo(f"Trained on {lessons} lessons into {out}")
