"""Commands that look after the vocabulary."""

import time
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal
from colour_learner.values import Edit, Operation
from show_and_tell_app.cli.options import chosen, counted, echo_json, json_option, memory_option
from show_and_tell_app.components.settings import LearnerSettings
from show_and_tell_app.ids import new_id

if TYPE_CHECKING:
    from colour_learner.memory.store import Memory


def _opened(values: dict[str, Any]) -> "closing[Memory]":
    from colour_learner.memory.store import Memory

    return closing(Memory(chosen(LearnerSettings, values).memory_path))


@click.command()
@memory_option
@json_option
def words(as_json: bool, **values: Any) -> None:
    """List the words that the robot knows."""
    with _opened(values) as memory:
        known = memory.census().words()
    for word in known:
        if as_json:
            echo_json(asdict(word))
        else:
            click.echo(f"{word.attribute:8}{word.word:24} {counted(word.examples, 'example')}")
    if not known and not as_json:
        click.echo("No words yet. Teach some with: show-and-tell teach")


@click.command()
@click.argument("word", nargs=-1)
@click.option("--tutor", help="Forget all that this tutor taught, in place of a word.")
@click.option(
    "--attribute", type=click.Choice(list(ATTRIBUTES)), help="Forget for this attribute only."
)
@memory_option
def forget(word: tuple[str, ...], tutor: str | None, attribute: str | None, **values: Any) -> None:
    """Forget WORD, and erase the pictures that only it used."""
    from colour_learner.memory.edits import apply_edit
    from dialogue_manager.language.spelling import normalise_word

    if bool(word) == bool(tutor):
        raise click.UsageError("give either a WORD or --tutor NAME")
    attribute = attribute or ""
    if tutor:
        edit = Edit(new_id(), Operation.FORGET_TUTOR, other=tutor, attribute=attribute)
        what = f"anything from {tutor!r}"
    else:
        edit = Edit(new_id(), Operation.FORGET, normalise_word(" ".join(word)), attribute=attribute)
        what = f"the word {edit.word!r}"
    with _opened(values) as memory:
        empty = not (memory.labels() or memory.relations())
        touched = [] if empty else apply_edit(memory, edit, time.time())
    if not touched:
        raise Refusal(f"the robot has not learned {what}")
    source = f"what {tutor} taught about " if tutor else ""
    click.echo(f"Forgot {source}{', '.join(touched)}.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@memory_option
def export(file: Path, **values: Any) -> None:
    """Write every lesson to FILE, for another robot or as a backup."""
    from colour_learner.memory.exchange import save_export

    with _opened(values) as memory:
        memory.check()
        count = save_export(memory.records(), file)
    click.echo(f"Exported {counted(count, 'lesson')} to {click.format_filename(file)}.")


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@memory_option
def import_(file: Path, **values: Any) -> None:
    """Add the lessons of an export. Those already known are not doubled."""
    from show_and_tell_app.components.concept_learner import ConceptLearner

    learner = ConceptLearner.from_settings(chosen(LearnerSettings, values))
    with closing(learner.memory), file.open("rb") as stream:
        count = learner.import_lessons(stream, click.format_filename(file))
    click.echo(f"Imported {counted(count, 'new lesson')}.")
