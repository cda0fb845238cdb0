"""What `doctor` checks. Each check says what it found, or raises a `Refusal` saying how to mend it.

None of them changes the memory, makes a sound, or keeps a picture or a sound.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from importlib.machinery import PathFinder
from pathlib import Path

from colour_learner.errors import Refusal
from show_and_tell_app.components.settings import LearnerSettings
from show_and_tell_app.components.speech_settings import HearingSettings, SpeakingSettings
from show_and_tell_app.locations import models_folder
from show_and_tell_app.models.catalogue import MODELS, ModelState, model_state
from show_and_tell_app.nodes import large_frames

BLOCKS_TO_HEAR = 20
"""Blocks of sound, about two thirds of a second, that must not all be zero."""


def check_all(
    learner: LearnerSettings, camera: int, hearing: HearingSettings, speaking: SpeakingSettings
) -> Iterator[tuple[str, bool, str]]:
    """Run each check, and generate its name, whether it passed, and the detail."""
    models = models_folder()
    checks: dict[str, Callable[[], str]] = {
        "memory": partial(check_memory, learner.memory_path),
        "camera": partial(check_camera, camera),
        "microphone": partial(check_microphone, hearing),
        "speaker": partial(check_speaker, speaking),
        "recogniser": partial(check_recogniser, hearing, models),
        **{name: partial(check_model, name, models) for name in MODELS},
        "ROS": check_ros,
    }
    for name, check in checks.items():
        try:
            yield name, True, check()
        except (Refusal, OSError) as problem:
            yield name, False, str(problem)
        except ModuleNotFoundError as error:
            yield name, False, f"{error.name} is missing. In the project's folder: pip install ."


def check_memory(path: Path | None) -> str:
    from colour_learner.memory.store import Memory

    with closing(Memory(path)) as memory:
        memory.check()
        return f"{path or 'nothing is kept'}; words known: {len(memory.word_index().words())}"


def check_camera(index: int) -> str:
    from show_and_tell_app.datasets.sources import camera_frames

    try:
        height, width = next(camera_frames(index)).image.shape[:2]
    except Refusal as problem:
        advice = "Plug it in, join the video group, or try another number with --camera"
        raise Refusal(f"{problem}. {advice}") from problem
    return f"camera {index} gives {width} by {height} pixels"


def check_microphone(settings: HearingSettings) -> str:
    from dialogue_manager.speech.microphone import Microphone

    with closing(Microphone(settings.microphone)) as microphone:
        name = microphone.wait_until_open()
        if not any(microphone.read()[0].any() for _ in range(BLOCKS_TO_HEAR)):
            raise Refusal(f"{name} gives pure silence. Unmute it, or choose with --microphone")
    return name


def check_speaker(settings: SpeakingSettings) -> str:
    from dialogue_manager.speech.speaker import Speaker

    with closing(Speaker(settings.speaker, settings.accent, settings.words_per_minute)) as speaker:
        return speaker.wait_until_open()


def check_recogniser(settings: HearingSettings, models: Path) -> str:
    from dialogue_manager.speech.loading import load_recogniser

    name = load_recogniser(settings.recogniser, models, settings.speech_model).name
    if not shutil.which("espeak-ng"):
        raise Refusal(f"{name} cannot match words by sound; run `sudo apt install espeak-ng`")
    return name


def check_model(name: str, models: Path) -> str:
    """Check that a model is installed and up to date, and that it loads."""
    folder, install = models / name, f"run `show-and-tell models install {name}`"
    state = model_state(name, models)
    if state is not ModelState.INSTALLED:
        raise Refusal(f"{state}; it is optional, for {MODELS[name].purpose}. To get it, {install}")
    if name == "whisper":
        from dialogue_manager.speech.whisper_model import WhisperModel

        WhisperModel(folder)
        return str(folder)
    import onnxruntime

    graphs = sorted(folder.glob("*.onnx"))
    damaged = Refusal(f"{folder} is damaged. Delete it and {install}")
    try:
        for graph in graphs:
            onnxruntime.InferenceSession(str(graph), providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower class.
        raise damaged from error
    if not graphs:
        raise damaged
    return str(folder)


def check_ros() -> str:
    """Look for ROS and the built messages without importing them, which only the nodes do."""
    if (distro := os.getenv("ROS_DISTRO")) in ("foxy", "galactic", "humble", "iron"):
        raise Refusal(f"ROS 2 {distro} is not supported; the nodes need Jazzy")
    if PathFinder.find_spec("rclpy") is None:
        raise Refusal(
            "rclpy is not found; only the nodes need it. Source your ROS 2, or use `./run setup`"
        )
    package = PathFinder.find_spec("show_and_tell")
    folders = list(package.submodule_search_locations or []) if package else []
    if not any(Path(folder, "msg", "__init__.py").is_file() for folder in folders):
        raise Refusal(
            "the messages are not built. Run `./run setup` or `colcon build`, and source setup.bash"
        )
    if remedy := large_frames.remedy():
        raise Refusal(f"camera frames over 512 KB can be lost on their way to the nodes: {remedy}")
    return "rclpy and the show_and_tell messages are found"
