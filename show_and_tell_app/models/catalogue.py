"""The pretrained models. Each has a module here with `install(folder)`."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

REVISION_FILE = "revision"


@dataclass(frozen=True)
class PretrainedModel:
    purpose: str
    origin: str
    licence: str
    revision: int = 1
    """Raise it when the conversion changes, so that older folders are named as outdated."""


MODELS = {
    "dinov2": PretrainedModel("telling everyday objects apart", "Meta's DINOv2", "Apache-2.0"),
    "sam": PretrainedModel(
        "outlining objects in clutter", "Meta's Segment Anything 2.1", "Apache-2.0", revision=2
    ),
    "people": PretrainedModel("telling people from objects, with sam", "Meta's DETR", "Apache-2.0"),
    "whisper": PretrainedModel("hearing new words", "OpenAI's Whisper", "Apache-2.0"),
}


class ModelState(StrEnum):
    MISSING = "not installed"
    OUTDATED = "outdated"
    INSTALLED = "installed"


def model_state(name: str, models: Path) -> ModelState:
    """Check an installed model. A folder with no revision file is revision 1,
    from release 1.0.0.
    """
    folder = models / name
    if not (folder.is_dir() and any(folder.iterdir())):
        return ModelState.MISSING
    stamp = folder / REVISION_FILE
    revision = stamp.read_bytes().strip() if stamp.exists() else b"1"
    return (
        ModelState.INSTALLED if revision == b"%d" % MODELS[name].revision else ModelState.OUTDATED
    )


def wanted_models(models: Path) -> list[str]:
    """List the models that are missing or outdated."""
    return [name for name in MODELS if model_state(name, models) is not ModelState.INSTALLED]
