"""Where the robot keeps its files unless it is told otherwise."""

import os
from pathlib import Path


def _data_folder() -> Path:
    # Imported late: the launch files read the settings with a Python that may lack it.
    from platformdirs import user_data_path

    return user_data_path("show_and_tell")


def default_memory(namespace: str = "/") -> Path:
    """Return the memory file for a ROS namespace. Robots in different ones do not share a file."""
    return _data_folder().joinpath(
        *([] if namespace == "/" else ["robots", namespace.strip("/")]), "memory.db"
    )


def default_key() -> Path:
    """Return the key file that guards stored pictures and talk over ROS, for all of a user's
    robots.
    """
    return _data_folder() / "memory.key"


def models_folder() -> Path:
    return Path(os.environ.get("SHOW_AND_TELL_MODELS") or _data_folder() / "models")
