"""What the launch files share: arguments that are made from settings, and nodes that take them."""

from collections.abc import Iterable
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

from ament_index_python.packages import get_package_share_directory
from launch import LaunchContext
from launch.actions import DeclareLaunchArgument, Shutdown
from launch_ros.actions import Node

from colour_learner.errors import Refusal
from show_and_tell_app.settings import Settings

SHARE = Path(get_package_share_directory("show_and_tell"))


def argument(name: str, default: str | bool | Path, description: str) -> DeclareLaunchArgument:
    if isinstance(default, bool):
        return DeclareLaunchArgument(
            name,
            default_value=str(default).lower(),
            description=description,
            choices=["true", "false", "True", "False"],
        )
    return DeclareLaunchArgument(name, default_value=str(default), description=description)


def is_on(context: LaunchContext, name: str) -> bool:
    return context.launch_configurations.get(name, "").lower() == "true"


def params_file_argument(default: str) -> DeclareLaunchArgument:
    return argument("params_file", SHARE / "config" / default, "Parameters, in YAML.")


def specs(kind: type[Settings], *names: str) -> list["Field[Any]"]:
    """Pick fields of a settings class by name."""
    return [spec for spec in fields(kind) if spec.name in names]


def setting_arguments(chosen: Iterable["Field[Any]"]) -> list[DeclareLaunchArgument]:
    """Declare a launch argument for each field. One left empty keeps the parameter file's value."""
    return [argument(spec.name, "", spec.metadata["description"]) for spec in chosen]


def node(
    context: LaunchContext,
    name: str,
    chosen: Iterable["Field[Any]"],
    remappings: Iterable[tuple[str, str]] = (),
    ends_launch: bool = False,
    **parameters: object,
) -> Node:
    """Make one of this package's nodes, with the parameter file and the
    arguments that were given.
    """
    given = context.launch_configurations
    params_file = Path(given["params_file"]).expanduser()
    if not params_file.is_file():  # launch would go on without it.
        raise Refusal(f"there is no parameter file {params_file}")
    for spec in chosen:
        if (text := given[spec.name]) and isinstance(spec.default, bool):
            parameters[spec.name] = is_on(context, spec.name)
        elif text:
            parameters[spec.name] = int(text) if isinstance(spec.default, int) else text
    if is_on(context, "use_sim_time"):
        parameters["use_sim_time"] = True
    return Node(
        package="show_and_tell",
        executable=name,
        namespace=given["namespace"] or None,
        parameters=[str(params_file), parameters],
        remappings=list(remappings),
        output="screen",
        on_exit=Shutdown() if ends_launch else _end_if_refused,
    )


def _end_if_refused(event: Any, _: LaunchContext) -> Shutdown | None:
    """End the launch when a node exits with an error, but not when it was
    killed and may be back.
    """
    return Shutdown(reason=f"{event.process_name} failed") if event.returncode > 0 else None
