"""What DINOv2-small makes of an object, beside its outline."""

from pathlib import Path

import numpy as np
import onnxruntime

from colour_learner.attributes import ATTRIBUTES
from colour_learner.values import Vector
from colour_learner.vision.canvas import centred
from colour_learner.vision.features import Measure
from colour_learner.vision.samples import Patch
from colour_learner.vision.shape import describe_shape

VERSION = 2
MODEL_FILE = "model.onnx"
SIDE = 112


def load(models: Path) -> Measure:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(models / ATTRIBUTES["shape"].model / MODEL_FILE, options)

    def measure(patch: Patch) -> Vector:
        colours = (patch.crop[..., ::-1] / np.float32(255) - 0.45) / 0.225 * patch.mask[..., None]
        picture = centred(colours, SIDE - 12, 6).transpose(2, 0, 1)[None]
        summary = session.run(["summary"], {"picture": picture})[0][0]
        return np.concatenate([summary / np.linalg.norm(summary), 0.5 * describe_shape(patch)])

    return measure
