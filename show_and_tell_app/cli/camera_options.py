"""The options for depth, calibration and the detector, which several commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from show_and_tell_app.cli.options import Command, options
from show_and_tell_app.components.settings import PerceptionSettings

if TYPE_CHECKING:
    from show_and_tell_app.datasets.calibration import Calibration
    from show_and_tell_app.datasets.photo_files import PhotoFile

depth_option = click.option(
    "--depth",
    type=click.Path(path_type=Path),
    help="A 16-bit PNG in millimetres, or a folder of them with the images' stems.",
)


def camera_options(command: Command) -> Command:
    for option in (
        options(PerceptionSettings, "detector", "reach", "rectified", "ignore_mask"),
        click.option(
            "--camera-info", type=click.Path(path_type=Path), help="A ROS calibration YAML file."
        ),
        click.option("--intrinsics", metavar="FX,FY,CX,CY", help="In pixels of the colour image."),
    ):
        command = option(command)
    return command


def chosen_calibration(values: Mapping[str, Any]) -> "Calibration | None":
    from show_and_tell_app.datasets.calibration import parse_intrinsics, read_camera_info

    if values["detector"] == "external":
        raise click.UsageError("--detector external needs ROS topics; use the perception node")
    if values["intrinsics"] is not None and values["camera_info"]:
        raise click.UsageError("choose one of --intrinsics and --camera-info")
    if values["camera_info"]:
        return read_camera_info(values["camera_info"])
    return None if values["intrinsics"] is None else parse_intrinsics(values["intrinsics"])


def chosen_shots(files: list[Path], values: Mapping[str, Any]) -> "list[PhotoFile]":
    from show_and_tell_app.datasets.photo_files import PhotoFile

    depth, calibration = values["depth"], chosen_calibration(values)
    if depth and depth.is_file() and len(set(files)) > 1:
        raise click.UsageError("for several images, --depth must be a folder with one for each")
    if values["detector"] == "depth" and not depth:
        raise click.UsageError("--detector depth needs --depth")
    return [PhotoFile(file, depth, calibration, values["rectified"]) for file in files]
