"""Where the robot keeps its files unless it is told otherwise."""

import os
from pathlib import Path

from platformdirs import user_data_path


def default_memory(namespace: str = "/") -> Path:
    """Robots in different ROS namespaces do not share one."""
    return user_data_path("show_and_tell").joinpath(
        *([] if namespace == "/" else ["robots", namespace.strip("/")]), "memory.db"
    )


def models_folder() -> Path:
    return Path(
        os.environ.get("SHOW_AND_TELL_MODELS") or user_data_path("show_and_tell") / "models"
    )
