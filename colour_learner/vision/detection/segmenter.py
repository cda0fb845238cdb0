"""Segment Anything 2.1, converted for ONNX Runtime: what whole things lie at given points."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.errors import Refusal
from colour_learner.vision.detection.planes import Map, shrink
from colour_learner.vision.samples import Image

MODEL_FOLDER = "sam"
ENCODER_FILE, DECODER_FILE = "encoder.onnx", "decoder.onnx"
SIDE = 384
LEVELS = ("fine", "middle", "coarse")
"""The encoder's outputs, which the decoder takes in."""

_MEAN, _SPREAD = np.array([[123.7, 116.3, 103.5], [58.4, 57.1, 57.4]], np.float32)
_POINT, _CORNERS = np.array([[1, -1], [2, 3]], np.int32)
"""The model's labels for a point with padding, and for the corners of a box."""


@dataclass(frozen=True)
class Segment:
    logits: Map
    """Positive inside, on a small square that is stretched over the whole image."""
    quality: float
    """The model's own estimate of its overlap with the true mask."""


class Segmenter:
    def __init__(self, folder: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._encoder, self._decoder = (
                onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"])
                for name in (ENCODER_FILE, DECODER_FILE)
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise Refusal(
                f"the model in {folder} is damaged; delete it, and run show-and-tell models install"
            ) from error

    def prepare(self, image: Image) -> "Prepared":
        """The slow step. Each question about the image afterwards is quick."""
        square = cv2.cvtColor(shrink(image, (SIDE, SIDE)), cv2.COLOR_BGR2RGB)
        picture = ((square - _MEAN) / _SPREAD).transpose(2, 0, 1)[None]
        levels = dict(zip(LEVELS, self._encoder.run(LEVELS, {"picture": picture}), strict=True))
        return Prepared(lambda prompt: self._decoder.run(None, {**levels, **prompt}))


@dataclass(frozen=True)
class Prepared:
    """Answers come in threes: a part, a whole and something between. Places run from 0 to 1."""

    decode: Callable[[dict[str, NDArray[Any]]], list[NDArray[np.float32]]]

    def at(self, x: float, y: float) -> list[Segment]:
        return self._ask([x, y, 0, 0], _POINT)

    def within(self, x0: float, y0: float, x1: float, y1: float) -> list[Segment]:
        return self._ask([x0, y0, x1, y1], _CORNERS)

    def _ask(self, places: list[float], kinds: NDArray[np.int32]) -> list[Segment]:
        points = np.array(places, np.float32) * SIDE
        logits, qualities = self.decode({"points": points, "kinds": kinds})
        # At this size the masks show the decoder's own checked pattern.
        smooth = [cv2.GaussianBlur(plane, (3, 3), 0) for plane in logits]
        return list(map(Segment, smooth, qualities.tolist()))
