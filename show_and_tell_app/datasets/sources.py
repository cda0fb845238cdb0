"""Frames from a local camera or a video file."""

import math
import time
from collections.abc import Iterator
from pathlib import Path

import cv2

from colour_learner.errors import Refusal
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image

_USUAL_RATE = 30.0
"""Frames a second, for a video that states none."""


def camera_frames(index: int) -> Iterator[Frame]:
    """Generate frames as a local camera gives them. A missing camera is refused at once."""
    capture = cv2.VideoCapture(index)
    if not capture.isOpened():
        raise Refusal(f"cannot open camera {index}: it is missing, in use, or not yours to read")
    # A longer queue would hand over old frames after every pause.
    capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)

    def frames() -> Iterator[Frame]:
        for image in _images(capture):
            yield Frame(image, time.monotonic(), time.time_ns(), f"camera_{index}")
        raise Refusal(f"camera {index} stopped giving frames")

    return frames()


def video_frames(path: Path) -> Iterator[Frame]:
    """Generate every frame of a video as it is asked for, timed from 0 by the video's own clock."""
    if not path.is_file():
        raise Refusal(f"cannot read {path}: there is no such file")
    # An absolute path cannot be taken for a URL or a pipeline.
    capture = cv2.VideoCapture(str(path.resolve()))
    if not capture.isOpened():
        raise Refusal(f"{path} is not a video that OpenCV can read")
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    rate = capture.get(cv2.CAP_PROP_FPS)
    interval = 1 / (rate if math.isfinite(rate) and rate > 0 else _USUAL_RATE)

    def frames() -> Iterator[Frame]:
        seconds = -interval
        for image in _images(capture):
            stated = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stated if stated > seconds else seconds + interval
            yield Frame(image, seconds, round(seconds * 1e9), "video")
        if seconds < 0:
            raise Refusal(f"{path} has no frames")

    return frames()


def _images(capture: cv2.VideoCapture) -> Iterator[Image]:
    try:
        while (read := capture.read())[0]:
            yield read[1]
    finally:
        capture.release()
