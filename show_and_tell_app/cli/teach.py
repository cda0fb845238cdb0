"""A lesson with you as the tutor."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from show_and_tell_app.cli.camera_options import camera_options, chosen_calibration
from show_and_tell_app.cli.options import chosen, echo_json, json_option, options
from show_and_tell_app.components.settings import (
    DialogueSettings,
    LearnerSettings,
    PerceptionSettings,
    PresenterSettings,
)
from show_and_tell_app.components.speech_settings import HearingSettings, SpeakingSettings
from show_and_tell_app.page.settings import PageSettings

if TYPE_CHECKING:
    from colour_learner.vision.images.frame import Frame
    from show_and_tell_app.cli.voice import Voice
    from show_and_tell_app.components.robot import Robot
    from show_and_tell_app.page.server import PageServer


@click.command()
@click.option("--camera", type=click.IntRange(0), help="Use this camera, counting from 0.")
@click.option("--video", type=click.Path(path_type=Path), help="Play this video as the camera.")
@click.option("--bag", type=click.Path(path_type=Path), help="Play this ROS 1 or ROS 2 bag.")
@click.option("--image-topic", default="", help="The bag's camera, if it has several.")
@click.option("--depth-topic", default="", help="The bag's aligned depth, if it has several.")
@click.option(
    "--until-end", is_flag=True, help="Play the whole video or bag, let it settle, and exit."
)
@options(PresenterSettings, "photos")
@click.option("--voice", is_flag=True, help="Hear and speak.")
@click.option("--page", is_flag=True, help="Serve the teaching page, until Ctrl-C.")
@options(PageSettings)
@json_option
@options(LearnerSettings, "attributes", "memory", "learner", "mode", "viewpoint")
@options(DialogueSettings, "policy", "seed", "patience", "tutor", "log")
@camera_options
@options(HearingSettings)
@options(SpeakingSettings)
def teach(**values: Any) -> None:
    """Teach the robot, by default with the built-in table.

    With --json, each line of input is {"show": "photo.jpg"}, {"say": "it's blue"},
    {"attend": [x, y]} or {"find": "the blue cube"}, and gets one line in reply.
    """
    if sum(values[source] not in (None, "") for source in ("camera", "video", "bag", "photos")) > 1:
        raise click.UsageError("choose one of --camera, --video, --bag and --photos")
    if values["until_end"] and not (values["video"] or values["bag"]):
        raise click.UsageError("--until-end needs --video or --bag")
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        _teach(stack, values)


def _teach(stack: ExitStack, values: dict[str, Any]) -> None:
    """Put the robot, its image source, voice and page together, and run the lesson."""
    from show_and_tell_app.cli import terminal
    from show_and_tell_app.cli.json_lesson import JsonLesson
    from show_and_tell_app.cli.live_lesson import LiveLesson, in_real_time
    from show_and_tell_app.components.presenter import Presenter
    from show_and_tell_app.components.robot import Robot
    from show_and_tell_app.components.source_selector import Photo

    as_json, frames = values["as_json"], _frames(values)
    robot = stack.enter_context(
        Robot(
            chosen(PerceptionSettings, values),
            chosen(LearnerSettings, values),
            chosen(DialogueSettings, values),
            recorded=values["until_end"],
        )
    )
    if frames and values["camera"] is None:
        frames = in_real_time(
            frames, (lambda: robot.sources.perception.settled) if values["until_end"] else None
        )

    def show(photo: Photo) -> None:
        if not as_json:
            terminal.draw(photo)
        robot.show(photo)

    def hear(line: str) -> None:
        if spoken and spoken.obey(line):
            return
        if line or presents:
            robot.hear_typed(line or "next")

    presents = frames is None and (values["photos"] or not as_json)
    presenter = None
    if presents and not values["page"]:
        presenter = Presenter(chosen(PresenterSettings, values), show)
    if as_json:
        on_line = JsonLesson(robot, echo_json).answer
    else:
        on_line = hear
        if not values["page"]:
            terminal.greet(brings_objects=bool(presenter))
        robot.turn_listeners.append(terminal.print_turn)
    spoken = None
    if values["voice"]:
        from show_and_tell_app.cli.voice import voice

        hearing, speaking = chosen(HearingSettings, values), chosen(SpeakingSettings, values)
        spoken = stack.enter_context(voice(robot, hearing, speaking))
    if values["page"]:
        page = stack.enter_context(closing(_page(robot, frames is not None, spoken, values)))
        if presents:
            page.bring_object()
        click.echo(f"The page is at {page.url} (Ctrl-C ends)", err=as_json)
    if presenter:
        robot.turn_listeners.append(presenter.follow)
        presenter.next()
    LiveLesson(robot, on_line, ticks=not as_json).run(
        frames,
        until=lambda: bool(presenter and presenter.finished and not as_json),
        outlives_input=values["page"] or values["until_end"] or (values["voice"] and not as_json),
    )


def _page(
    robot: "Robot", has_camera: bool, spoken: "Voice | None", values: dict[str, Any]
) -> "PageServer":
    from show_and_tell_app.page.local import LocalLink
    from show_and_tell_app.page.push_to_talk import ClipTranscriber
    from show_and_tell_app.page.server import PageServer

    return PageServer(
        LocalLink(robot, has_camera, values["tutor"]),
        chosen(PageSettings, values),
        chosen(PresenterSettings, values),
        ClipTranscriber(chosen(HearingSettings, values), spoken.speech_in if spoken else None),
    )


def _frames(values: dict[str, Any]) -> "Iterator[Frame] | None":
    from show_and_tell_app.datasets.sources import camera_frames, video_frames

    calibration = chosen_calibration(values)
    if values["bag"]:
        from show_and_tell_app.datasets.bags import BagTopics, bag_frames

        topics = BagTopics(values["image_topic"], values["depth_topic"])
        return bag_frames(values["bag"], topics, calibration, values["rectified"])
    if values["video"]:
        return video_frames(values["video"])
    return None if values["camera"] is None else camera_frames(values["camera"])
