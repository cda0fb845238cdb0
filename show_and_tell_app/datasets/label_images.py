"""Write a scene's masks as one label image."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from colour_learner.errors import Refusal
from colour_learner.values import Scene
from colour_learner.vision.detection import masks


def label_image_files(folder: Path, photos: Sequence[Path], depth: Path | None) -> dict[Path, Path]:
    """Name each photo's label image, and refuse names that would overwrite something."""
    files = {photo: folder / f"{photo.stem}.png" for photo in photos}
    inputs = {photo.resolve() for photo in photos}
    if depth:
        inputs |= {
            path.resolve() for path in (depth, *(depth / file.name for file in files.values()))
        }
    sources: dict[Path, Path] = {}
    for photo, file in files.items():
        if file.resolve() in inputs:
            raise Refusal(f"the mask {file} would overwrite an input; choose another folder")
        if (other := sources.setdefault(file, photo)).resolve() != photo.resolve():
            raise Refusal(f"{other} and {photo} would both have the mask {file}")
    return files


def write_label_image(scene: Scene, file: Path) -> None:
    """Write a PNG in which object number n, from 1, has the value n."""
    labels = np.zeros((scene.height, scene.width), np.uint8)
    for number, thing in reversed(list(enumerate(scene.objects, 1))):
        if thing.surface:
            labels[masks.window(thing.surface.box)][thing.surface.mask] = number
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(cv2.imencode(".png", labels)[1].tobytes())
    except OSError as error:
        raise Refusal(f"cannot write {file}: {error.strerror}") from error
