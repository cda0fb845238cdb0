"""Commands that learn from photos, or say what is in them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from colour_learner.errors import Refusal
from colour_learner.values import Finding, FindStatus, Scene
from show_and_tell_app.cli.camera_options import camera_options, chosen_shots, depth_option
from show_and_tell_app.cli.descriptions import object_text, words_json
from show_and_tell_app.cli.findings import finding_json, place_json
from show_and_tell_app.cli.options import chosen, counted, echo_json, json_option, options
from show_and_tell_app.components.settings import (
    DialogueSettings,
    LearnerSettings,
    PerceptionSettings,
)
from show_and_tell_app.knowledge.search import LEAST_CONFIDENCE
from show_and_tell_app.locations import models_folder

if TYPE_CHECKING:
    from show_and_tell_app.components.concept_learner import ConceptLearner

_MODELS_WOULD_HELP = (
    "That is a cluttered scene. The models would help: show-and-tell models install"
)
_learner_options = options(LearnerSettings, "memory", "learner", "attributes")


@contextmanager
def _learner(values: dict[str, Any]) -> Iterator["ConceptLearner"]:
    from show_and_tell_app.components.concept_learner import ConceptLearner

    learner = ConceptLearner.from_settings(chosen(LearnerSettings, values))
    with closing(learner):
        yield learner


def _scenes(
    learner: "ConceptLearner", files: list[Path], values: dict[str, Any]
) -> Iterator[Scene]:
    """Find the objects in each file, and measure only what the known words need."""
    from colour_learner.vision.pointing.pointed_things import MOST_VIEWS
    from show_and_tell_app.datasets.measuring import measure_photos

    return measure_photos(
        chosen_shots(files, values),
        learner.meanings.features_in_use(),
        models_folder(),
        only_topic=False,
        settings=chosen(PerceptionSettings, values),
        pointed=learner.memory.pointed_views(MOST_VIEWS),
    )


@click.command()
@click.argument("labels", type=click.Path(path_type=Path))
@_learner_options
@options(DialogueSettings, "tutor")
def learn(labels: Path, tutor: str, **values: Any) -> None:
    """Learn from labelled photos: a CSV file with the columns file, colour, shape and so on."""
    from show_and_tell_app.datasets.instruction import lesson_from_photo
    from show_and_tell_app.datasets.labelled_scenes import labelled_scenes
    from show_and_tell_app.datasets.labels import read_labels

    photos = read_labels(labels)
    with _learner(values) as learner:
        lessons, skipped = [], 0
        scenes = labelled_scenes(photos, list(learner.features.values()), models_folder())
        for photo, scene in zip(photos, scenes, strict=True):
            try:
                lessons.append(lesson_from_photo(photo, scene, learner, tutor))
            except Refusal as error:
                click.echo(f"Skipped: {error}", err=True)
                skipped += 1
        if not lessons:
            raise Refusal(f"nothing could be learned from {labels}")
        new = learner.teach_all(lessons)
        click.echo(
            f"Learned from {counted(len(lessons), 'photo')} ({new} new, {skipped} skipped). "
            f"The robot knows {counted(len(learner.words()), 'word')}."
        )


@click.command()
@click.argument("images", nargs=-1, required=True)
@click.option(
    "--masks",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for STEM.png of each image, in which object number n has the value n.",
)
@depth_option
@camera_options
@_learner_options
@json_option
def describe(images: tuple[str, ...], masks: Path | None, as_json: bool, **values: Any) -> None:
    """Name the objects in IMAGES, the most prominent first."""
    from show_and_tell_app.datasets.label_images import label_image_files, write_label_image

    failed = advised = False
    files = list(map(Path, images))
    mask_files = label_image_files(masks, files, values["depth"]) if masks else {}
    with _learner(values) as learner:
        attributes = list(learner.features)
        for name, seen in zip(images, _scenes(learner, files, values), strict=True):
            scene = learner.interpret(seen)
            if scene.problem:
                click.echo(f"Error: {scene.problem}", err=True)
                failed = True
            elif masks:
                write_label_image(scene, mask_files[Path(name)])
            if scene.needs_models and not advised:
                click.echo(_MODELS_WOULD_HELP, err=True)
                advised = True
            if as_json:
                objects = [
                    {"box": t.box, **words_json(t, attributes), **place_json(t)}
                    for t in scene.objects
                ]
                error = {"error": scene.problem} if scene.problem else {}
                echo_json({"file": name, "objects": objects, **error})
            elif not scene.problem:
                phrases = "; ".join(object_text(thing) for thing in scene.objects)
                click.echo(f"{click.format_filename(name)}: {phrases or 'no objects'}")
    if failed:
        raise SystemExit(1)


@click.command()
@click.argument("phrase")
@click.argument("image", type=click.Path(path_type=Path))
@click.option(
    "--least-confidence", type=click.FloatRange(0, 1), default=LEAST_CONFIDENCE, show_default=True
)
@depth_option
@camera_options
@_learner_options
@options(LearnerSettings, "viewpoint")
@json_option
def find(phrase: str, image: Path, least_confidence: float, as_json: bool, **values: Any) -> None:
    """Look for PHRASE, such as "the red cube", in IMAGE. Exits 0 only if one object fits."""
    with _learner(values) as learner:
        (scene,) = _scenes(learner, [image], values)
        if scene.problem:
            if as_json:
                nothing = finding_json(Finding(FindStatus.NO_FRESH_FRAME))
                echo_json(nothing | {"error": scene.problem})
            raise Refusal(scene.problem)
        if scene.needs_models:
            click.echo(_MODELS_WOULD_HELP, err=True)
        learner.interpret(scene)
        finding = learner.find(phrase, least_confidence)
    if as_json:
        echo_json(finding_json(finding))
    else:
        why = filter(None, (*finding.unknown_words, finding.reason))
        click.echo(": ".join([finding.status.replace("_", " "), *why]))
        for match in finding.matches:
            click.echo(f"  box {list(match.object.box)}, confidence {match.confidence:.2f}")
    if finding.status is not FindStatus.FOUND:
        raise SystemExit(1)
