"""Where the robot keeps its files unless it is told otherwise."""

import os
from pathlib import Path

from platformdirs import user_data_path


def default_memory() -> Path:
    return user_data_path("show_and_tell") / "memory.db"


def models_folder() -> Path:
    return Path(
        os.environ.get("SHOW_AND_TELL_MODELS") or user_data_path("show_and_tell") / "models"
    )
