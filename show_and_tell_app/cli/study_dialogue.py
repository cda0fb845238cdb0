"""`study dialogue`: the 2017 paper's experiment."""

from functools import partial
from pathlib import Path

import click

_CHANCE = click.FloatRange(0, 1)


@click.command()
@click.argument("labels", metavar="LABELS.csv", type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="dialogue",
    show_default=True,
    help="The folder for curves.csv, the plots and the statistics.",
)
@click.option(
    "--policy",
    "policies",
    multiple=True,
    metavar="NAME|module:Class",
    help="Run this policy; repeat it for several. "
    "[default: constant, decay_fast, decay_slow, sarsa and default]",
)
@click.option(
    "--learner",
    type=click.Choice(["default", "sgd"]),
    help="One learner, with its features, for every policy. "
    "[default: the paper's sgd for all but the default policy]",
)
@click.option(
    "--ablation",
    is_flag=True,
    help="Also separate what the features, the learner and the policy each give.",
)
@click.option(
    "--folds",
    type=click.IntRange(1, 1000),
    default=20,
    show_default=True,
    help="Lessons for each policy, each with its own split and order.",
)
@click.option(
    "--objects",
    type=click.IntRange(10),
    default=500,
    show_default=True,
    help="The most objects in a lesson.",
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option(
    "--style",
    type=click.Choice(["strict", "natural"]),
    default="strict",
    show_default=True,
    help="A tutor with fixed answers, or the paper's n-gram model of human tutors.",
)
@click.option(
    "--corpus",
    type=click.Path(path_type=Path),
    help="BURCHAK, for the natural tutor to use its phrasings.",
)
@click.option("--disfluency", type=_CHANCE, default=0.0, help="How often the tutor stumbles.")
@click.option(
    "--wrong-labels", type=_CHANCE, default=0.0, help="How often the tutor has the wrong word."
)
@click.option("--silence", type=_CHANCE, default=0.0, help="How often the tutor does not answer.")
def dialogue(
    labels: Path,
    out: Path,
    policies: tuple[str, ...],
    learner: str | None,
    ablation: bool,
    folds: int,
    objects: int,
    seed: int,
    style: str,
    corpus: Path | None,
    disfluency: float,
    wrong_labels: float,
    silence: float,
) -> None:
    """Compare dialogue policies on labelled photos, as the 2017 paper does."""
    from dialogue_manager.policies.registry import POLICIES
    from dialogue_manager.tutor.simulated import SimulatedTutor
    from show_and_tell_app.datasets.labels import read_labels
    from show_and_tell_app.locations import models_folder
    from show_and_tell_app.studies.curves import make_folder
    from show_and_tell_app.studies.dialogue import (
        ABLATION,
        Condition,
        DialogueExperiment,
        run_experiment,
    )
    from show_and_tell_app.studies.dialogue_report import write_report

    make_tutor = partial(
        SimulatedTutor,
        style,
        corpus=corpus,
        disfluency=disfluency,
        wrong_labels=wrong_labels,
        silence=silence,
    )
    experiment = DialogueExperiment(
        read_labels(labels), models_folder(), folds, objects, seed, make_tutor
    )
    conditions = [
        Condition.for_policy(name, learner) for name in dict.fromkeys(policies or POLICIES.names)
    ]
    make_folder(out)
    results = run_experiment(experiment, [*conditions, *(ABLATION if ablation else ())])
    heading = (
        f"{click.format_filename(labels)}, seed {seed}, {style} tutor "
        f"(disfluency {disfluency:g}, wrong labels {wrong_labels:g}, silence {silence:g})"
    )
    click.echo(write_report(out, results, conditions, heading))
    click.echo(f"\nThe curves, plots and statistics are in {click.format_filename(out)}")
