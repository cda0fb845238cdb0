"""The pretrained models. Each has a module here with `install(folder)`."""

from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from colour_learner.errors import Refusal

MODELS = {
    "dinov2": "telling everyday objects apart",
    "sam": "outlining things held in a hand",
    "whisper": "hearing new words",
}


def install_model(name: str, models: Path) -> None:
    """A model's folder appears whole or not at all."""
    models.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=models, prefix=".unfinished-") as scratch:
        draft = Path(scratch, name)
        draft.mkdir()
        try:
            import_module(f"{__package__}.{name}").install(draft)
        except ModuleNotFoundError as error:
            raise Refusal(
                f"{error.name} is missing; in the project's folder, run: pip install '.[models]'"
            ) from error
        draft.rename(models / name)
