"""Segment Anything 2.1 (Ravi et al., 2024): the masks that a point or a box may mean."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from colour_learner.values import Box
from colour_learner.vision.detection import masks
from colour_learner.vision.detection.model.runtime import model_input, open_session
from colour_learner.vision.samples import Image, Mask

FOLDER = "sam"
ENCODER_FILE, DECODER_FILE = "encoder.onnx", "decoder.onnx"
SIZE = (672, 448)
"""Width and height of the encoder's input: three by two of its attention windows."""
LEVELS = ("fine", "middle", "coarse")
"""The encoder's outputs, which the decoder takes in."""
MASK_STRIDE = 4

_PADDING, _INSIDE, _TOP_LEFT, _BOTTOM_RIGHT = -1, 1, 2, 3
_LEAST_PIECE = 0.08
"""A smaller share of a mask that lies apart from the rest is a speck."""


@dataclass(frozen=True, eq=False)
class Segment:
    """One of the model's answers, on a small grid that is stretched over the image."""

    logits: NDArray[np.float32]
    quality: float
    """The model's own estimate of its IoU with the true mask."""

    @cached_property
    def mask(self) -> Mask:
        raw = self.logits > 0
        return masks.union(masks.pieces(raw, _LEAST_PIECE * masks.area(raw)), raw.shape)

    @cached_property
    def area(self) -> int:
        return masks.area(self.mask)

    @cached_property
    def stability(self) -> float:
        """How little the mask changes with its threshold, from 0 to 1."""
        return masks.area(self.logits > 1) / max(1, masks.area(self.logits > -1))

    @cached_property
    def border_share(self) -> float:
        return masks.border_share(self.mask) if self.area else 0.0

    @property
    def confidence(self) -> float:
        return self.quality * self.stability


class Sam:
    def __init__(self, models: Path) -> None:
        self.encoder = open_session(models / FOLDER / ENCODER_FILE, SIZE)
        self.decoder = open_session(models / FOLDER / DECODER_FILE)


class EncodedImage:
    """An image after the slow encoder. Each prompt is then quick. Prompts are in grid cells."""

    def __init__(self, sam: Sam, image: Image) -> None:
        self._decoder = sam.decoder
        self._by_box: dict[Box, list[Segment]] = {}
        # The encoder's input is landscape, and would squash a portrait image to half its height.
        self._portrait = image.shape[0] > image.shape[1]
        picture = model_input(cv2.transpose(image) if self._portrait else image, SIZE)
        self._levels = dict(zip(LEVELS, sam.encoder.run(LEVELS, {"picture": picture}), strict=True))
        columns, rows = (side // MASK_STRIDE for side in SIZE)
        self.shape = (columns, rows) if self._portrait else (rows, columns)

    def at(self, x: float, y: float) -> list[Segment]:
        """Three readings of a point: roughly a detail, a part and a whole."""
        return self._decode([(x + 0.5, y + 0.5)], [_INSIDE])[1:]

    def within(self, box: Box) -> list[Segment]:
        """Readings of a box. The first is the model's single best."""
        if box not in self._by_box:
            self._by_box[box] = self._decode([box[:2], box[2:]], [_TOP_LEFT, _BOTTOM_RIGHT])
        return self._by_box[box]

    def _decode(self, points: list[tuple[float, float]], kinds: list[int]) -> list[Segment]:
        places = MASK_STRIDE * np.array([*points, (0, 0)], np.float32)
        prompt = {
            "points": places[:, ::-1].copy() if self._portrait else places,
            "kinds": np.array([*kinds, _PADDING], np.int64),
        }
        logits, qualities = self._decoder.run(None, {**self._levels, **prompt})
        if self._portrait:
            logits = np.ascontiguousarray(logits.transpose(0, 2, 1))
        return list(map(Segment, logits, qualities.tolist()))
