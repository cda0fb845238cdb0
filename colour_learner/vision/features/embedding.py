"""An object's DINOv2-small embedding (Oquab et al., 2023), joined to the plain shape feature."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from colour_learner.attributes import ATTRIBUTES
from colour_learner.errors import Refusal
from colour_learner.values import Vector
from colour_learner.vision.features.canvas import centred
from colour_learner.vision.features.registry import Measure
from colour_learner.vision.features.shape import describe_shape
from colour_learner.vision.samples import Patch

VERSION = 4
"""Raise it whenever the shape feature's version is raised."""
OPTIONS = {"sees_turn": True}
MODEL_FILE = "model.onnx"
SIDE = 168
"""The side of the model's input. Its time grows with the area, and crops are no larger anyway."""
TOKEN_SIDE = 14

_MARGIN = 2
_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)
"""ImageNet's RGB statistics, by which the model's training pictures were normalised."""
_MODEL_WEIGHT, _SHAPE_WEIGHT = 1.4, 0.3
"""The model names everyday things far better, and the outline holds steady as they turn."""


def load(models: Path) -> Measure:
    return partial(_describe, _open(models / ATTRIBUTES["shape"].model))


def _describe(session: Any, patch: Patch) -> Vector:
    return np.concatenate(
        [_MODEL_WEIGHT * _embed(session, patch), _SHAPE_WEIGHT * describe_shape(patch)]
    )


def _embed(session: Any, patch: Patch) -> Vector:
    colours = (patch.crop[..., ::-1] / np.float32(255) - _MEAN) / _DEVIATION
    layers = np.dstack([colours * patch.mask[..., None], patch.mask])
    square = np.ascontiguousarray(centred(layers, SIDE - 2 * _MARGIN, _MARGIN).transpose(2, 0, 1))
    tokens = session.run(["tokens"], {"picture": square[None, :3]})[0][0]
    cover = cv2.resize(square[3], (SIDE // TOKEN_SIDE,) * 2, interpolation=cv2.INTER_AREA)
    # The class token sums up the picture; the others each describe one square of it.
    return _unit(_unit(tokens[0]) + _unit(cover.ravel() @ tokens[1:]))


def _unit(vector: Vector) -> Vector:
    return vector / (np.linalg.norm(vector) + np.float32(1e-9))


@cache
def _open(folder: Path) -> Any:
    """Open the model, once a process, so that all components share one copy of the weights."""
    try:
        import onnxruntime
    except ModuleNotFoundError as error:
        raise Refusal(
            f"the model in {folder} needs onnxruntime: pip install onnxruntime"
        ) from error

    remedy = "delete that folder and run: show-and-tell models install"
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    try:
        session = onnxruntime.InferenceSession(
            str(folder / MODEL_FILE), options, providers=["CPUExecutionProvider"]
        )
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise Refusal(f"the model in {folder} is missing or damaged; {remedy}") from error
    if [(i.name, i.shape) for i in session.get_inputs()] != [("picture", [1, 3, SIDE, SIDE])]:
        raise Refusal(f"the model in {folder} was converted for another release; {remedy}")
    return session
