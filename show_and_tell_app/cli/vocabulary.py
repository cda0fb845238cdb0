"""Commands that look after the vocabulary and its history."""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal
from colour_learner.values import Change, Edit, Operation
from show_and_tell_app.cli.options import chosen, counted, echo_json, json_option, memory_option
from show_and_tell_app.components.settings import LearnerSettings
from show_and_tell_app.ids import new_id

if TYPE_CHECKING:
    from colour_learner.memory.records import Record
    from colour_learner.memory.store import Memory

_export_argument = click.argument(
    "file", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
_number_argument = click.argument("number", type=click.IntRange(1), required=False)
_tutor_option = click.option("--tutor", default="", help="Whose change it is.")
_namespace_option = click.option(
    "--namespace", default="/", show_default=True, help="The ROS namespace of the robot told."
)


@contextmanager
def _opened(values: dict[str, Any]) -> Iterator["Memory"]:
    from colour_learner.memory.purging import expire
    from colour_learner.memory.store import Memory

    with closing(Memory(chosen(LearnerSettings, values).memory_path)) as memory:
        with suppress(Refusal):  # A read-only memory can still be listed and exported.
            expire(memory, time.time())
        yield memory


def _apply(edit: Edit, values: dict[str, Any]) -> Change | None:
    from colour_learner.memory.edits import apply_edit
    from show_and_tell_app.knowledge.editing import normalised

    namespace = "/" + values.get("namespace", "").strip("/")
    with _opened(values) as memory:
        if not memory.history().events:  # A mistyped path must not become a memory.
            return None
        return apply_edit(memory, normalised(edit), time.time(), namespace)


@click.command()
@memory_option
@json_option
def words(as_json: bool, **values: Any) -> None:
    """List the words that the robot knows."""
    with _opened(values) as memory:
        known = memory.word_index().words()
    attribute_width = max((len(word.attribute) for word in known), default=0)
    for word in known:
        if as_json:
            echo_json(asdict(word))
        else:
            examples = counted(word.examples, "example")
            click.echo(f"{word.attribute:{attribute_width}}  {word.word:24} {examples}")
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
    """Forget WORD. It can be undone for 30 days; `purge` destroys it at once."""
    if bool(word) == bool(tutor):
        raise click.UsageError("give either a WORD or --tutor NAME")
    attribute = attribute or ""
    if tutor:
        edit = Edit(new_id(), Operation.FORGET_TUTOR, other=tutor, attribute=attribute)
        what = f"anything from {tutor!r}"
    else:
        edit = Edit(new_id(), Operation.FORGET, " ".join(word), attribute=attribute)
        what = f"the word {edit.word!r}"
    change = _apply(edit, values)
    if change is None:
        raise Refusal(f"the robot has not learned {what}")
    source = f"what {tutor} taught about " if tutor else ""
    click.echo(f"Forgot {source}{', '.join(change.words)}.")


@click.command()
@click.option("--last", type=click.IntRange(1), help="List only this many of the newest.")
@memory_option
@json_option
def history(last: int | None, as_json: bool, **values: Any) -> None:
    """List every lesson and edit, oldest first, with the numbers that `undo` and `redo` take."""
    from show_and_tell_app.knowledge.editing import history_entry

    with _opened(values) as memory:
        entries = list(map(history_entry, memory.history().events[-(last or 0) :]))
    lines = map(json.dumps if as_json else _history_line, entries)
    if entries:
        click.echo("\n".join(lines))
    elif not as_json:
        click.echo("Nothing has been taught yet.")


def _history_line(entry: dict[str, Any]) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(min(max(entry["time"], 0), 2**33)))
    robot = f"in {entry['namespace']}" if entry["namespace"] not in ("/", None) else ""
    tutor = f"by {entry['tutor']}" if entry["tutor"] else ""
    parts = entry["summary"], tutor, robot, "(undone)" if entry["undone"] else ""
    return f"{entry['number']:5}  {when}  {' '.join(filter(None, parts))}"


@click.command()
@_number_argument
@_tutor_option
@_namespace_option
@memory_option
def undo(number: int | None, tutor: str, **values: Any) -> None:
    """Take back your last change, or the one with this NUMBER in `history`."""
    change = _undo_or_redo(Operation.UNDO, number, tutor, values)
    click.echo(f"Undid {change.summary} (change {change.number}).")


@click.command()
@_number_argument
@_tutor_option
@_namespace_option
@memory_option
def redo(number: int | None, tutor: str, **values: Any) -> None:
    """Bring back the change that you last undid, or the one with this NUMBER in `history`."""
    change = _undo_or_redo(Operation.REDO, number, tutor, values)
    click.echo(f"Redid {change.summary} (change {change.number}).")


def _undo_or_redo(
    step: Operation, number: int | None, tutor: str, values: dict[str, Any]
) -> Change:
    change = _apply(Edit(new_id(), step, other=str(number or ""), tutor=tutor), values)
    if change is None:
        raise Refusal(
            f"{tutor or 'the unnamed tutor'} has nothing to {step}; for another's change, "
            "give --tutor NAME, or its number from `show-and-tell history`"
        )
    return change


@click.command()
@_number_argument
@memory_option
def purge(number: int | None, **values: Any) -> None:
    """Destroy all that was forgotten or undone, or what change NUMBER removed. This is final."""
    from colour_learner.memory import purging

    with _opened(values) as memory:
        exists = memory.path and memory.path.exists()
        count = purging.purge(memory, str(number or "")) if exists else 0
    click.echo(f"Purged what {counted(count, 'change')} removed." if count else "Nothing to purge.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace an export that holds lessons this one lacks.")
@memory_option
def export(file: Path, force: bool, **values: Any) -> None:
    """Write every lesson to FILE, for another robot or as a backup."""
    from tqdm import tqdm

    from colour_learner.memory.export_format import save_export

    with _opened(values) as memory:
        memory.check()
        with tqdm(memory.records(), unit=" lessons", leave=False, disable=None) as records:
            count = save_export(records, file, force)
    click.echo(f"Exported {counted(count, 'lesson')} to {click.format_filename(file)}.")


@click.command("import")
@_export_argument
@_tutor_option
@memory_option
def import_(file: Path, tutor: str, **values: Any) -> None:
    """Add the lessons of an export. Those already known are not doubled, nor changed back."""
    click.echo(f"Imported {counted(_import_file(file, 'import', tutor, values), 'new lesson')}.")


@click.command()
@_export_argument
@_tutor_option
@memory_option
def restore(file: Path, tutor: str, **values: Any) -> None:
    """Go back to exactly what the export FILE holds. It can be undone."""
    count = _import_file(file, "restore", tutor, values)
    click.echo(f"Restored {counted(count, 'lesson')}, and forgot all others.")


def _import_file(file: Path, intake: str, tutor: str, values: dict[str, Any]) -> int:
    from tqdm import tqdm

    from colour_learner.memory.events import Author, Intake
    from colour_learner.memory.export_format import stream_export
    from show_and_tell_app.knowledge.importing import import_records

    name, size = click.format_filename(file), file.stat().st_size
    bar = tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=None)
    with _opened(values) as memory, file.open("rb") as stream, bar:

        def records() -> Iterator["Record"]:
            for record in stream_export(stream, name):
                bar.update(stream.tell() - bar.n)
                yield record

        return import_records(memory, records(), name, Intake(intake), Author(tutor))
