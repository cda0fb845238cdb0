"""Choose and load a recogniser. Nothing here downloads anything."""

import os
from pathlib import Path

from colour_learner.errors import Refusal
from dialogue_manager.speech.recogniser import Recogniser

HOW_TO_GET_ONE = (
    "For Whisper, run `show-and-tell models install`. "
    "For Vosk, unzip a model from https://alphacephei.com/vosk/models into ~/.cache/vosk"
)


def load_recogniser(choice: str, models: Path, model: str = "") -> Recogniser:
    """Load "auto", "whisper" or "vosk". `model` is a folder, or a Vosk model's name."""
    candidates = _named(model, models) if model else _installed(models)
    for folder in candidates:
        if choice != "vosk" and (folder / "model.bin").is_file():
            from dialogue_manager.speech.whisper import Whisper

            return Whisper(folder)
        # Vosk's older models keep their files at the top.
        if choice != "whisper" and any(
            (folder / sub / "final.mdl").is_file() for sub in ("am", "")
        ):
            from dialogue_manager.speech.vosk import Vosk

            return Vosk(folder)
    kind = "speech" if choice == "auto" else choice.capitalize()
    missing = f"there is no {kind} model at {model}" if model else f"no {kind} model is installed"
    raise Refusal(f"{missing}. {HOW_TO_GET_ONE}")


def _named(model: str, models: Path) -> list[Path]:
    return [Path(model).expanduser(), *(parent / model for parent in _search_folders(models))]


def _installed(models: Path) -> list[Path]:
    """List model folders: Whisper's first, as it can spell new words, then English Vosk ones."""
    english = [
        path
        for parent in _search_folders(models)
        for path in sorted(parent.glob("vosk-model*-en-*"))
    ]
    return [models / "whisper", models / "vosk", *english]


def _search_folders(models: Path) -> list[Path]:
    """List the folders that Vosk would search. Given a name that is not there, it goes online."""
    chosen = [Path(path)] if (path := os.environ.get("VOSK_MODEL_PATH")) else []
    return [models, *chosen, Path("/usr/share/vosk"), Path.home() / ".cache" / "vosk"]
