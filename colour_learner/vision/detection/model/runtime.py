"""Run a converted model with ONNX Runtime."""

from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.errors import Refusal
from colour_learner.vision.samples import Image

_IMAGENET_MEAN, _IMAGENET_DEVIATION = np.array(
    [[123.7, 116.3, 103.5], [58.4, 57.1, 57.4]], np.float32
)


@cache
def open_session(file: Path, size: tuple[int, int] | None = None) -> Any:
    """Open a model once a process. `size` is the width and height that it must take in."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = max(1, cv2.getNumThreads())
    # Idle threads would spin on the core that follows the camera.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    remedy = "run: show-and-tell models install"
    if not file.parent.exists():
        raise Refusal(f"the model {file.parent.name} is not installed; {remedy}")
    try:
        session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise Refusal(
            f"the model in {file.parent} is missing or damaged; delete that folder and {remedy}"
        ) from error
    if size and session.get_inputs()[0].shape != [1, 3, size[1], size[0]]:
        raise Refusal(f"the model in {file.parent} was converted for another release; {remedy}")
    return session


def model_input(image: Image, size: tuple[int, int]) -> NDArray[np.float32]:
    """Stretch an image to a width and height, and normalise it as in training."""
    shrinks = image.shape[1] > 1.5 * size[0]
    resized = cv2.resize(image, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC)
    rgb = (resized[..., ::-1] - _IMAGENET_MEAN) / _IMAGENET_DEVIATION
    return np.ascontiguousarray(rgb.transpose(2, 0, 1)[None])
