"""A photo on disk with its depth image and calibration."""

from dataclasses import dataclass, replace
from math import log
from pathlib import Path

from colour_learner.errors import Refusal
from colour_learner.vision.geometry.depth_checks import check_depth
from colour_learner.vision.images.compressed import decode_compressed_depth
from colour_learner.vision.images.frame import Depth, Frame
from colour_learner.vision.images.photos import read_frame
from show_and_tell_app.datasets.calibration import ASPECT_TOLERANCE, Calibration


@dataclass(frozen=True)
class PhotoFile:
    file: Path
    depth: Path | None = None
    """A 16-bit PNG in millimetres, or a folder with one of the photo's stem."""
    calibration: Calibration | None = None
    rectified: bool = False

    def read(self) -> Frame:
        frame = read_frame(self.file)
        shape = frame.image.shape
        if self.calibration:
            frame = replace(frame, camera=self.calibration.camera(shape, self.rectified))
        if self.depth is None:
            return frame
        file = self.depth / f"{self.file.stem}.png" if self.depth.is_dir() else self.depth
        try:
            depth = decode_compressed_depth(file.read_bytes(), "png")
            check_aligned(depth, shape)
        except OSError as error:
            raise Refusal(f"cannot read the depth image {file}: {error.strerror}") from error
        except Refusal as error:
            raise Refusal(f"cannot use {file} as the depth of {self.file.name}: {error}") from error
        return replace(frame, depth=depth)


def check_aligned(depth: Depth, image_shape: tuple[int, ...]) -> None:
    """Refuse depth that is blank, in the wrong unit, or cannot be of the same view as the image."""
    (rows, columns), (height, width) = depth.shape, image_shape[:2]
    if abs(log(columns * height / (rows * width))) > ASPECT_TOLERANCE:
        raise Refusal(
            f"the depth image's size is {columns}x{rows} and the colour image's {width}x{height}; "
            "depth must be aligned with the colour image"
        )
    check_depth(depth)
