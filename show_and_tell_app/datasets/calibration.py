"""Camera calibrations: from `CameraInfo`, from ROS's calibration YAML, or from four numbers."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from colour_learner.errors import Refusal
from colour_learner.vision.geometry.camera import CameraModel

_PINHOLE_MODELS = ("", "plumb_bob", "rational_polynomial")
_FISHEYE_MODELS = ("equidistant", "fisheye")
_PINHOLE_COEFFICIENTS = (4, 5, 8, 12, 14)
ASPECT_TOLERANCE = 0.02
"""How far rounding may change a resized image's aspect ratio. Beyond it, it was cropped."""
_LARGEST_FILE = 1_000_000


@dataclass(frozen=True)
class Calibration:
    """The fields of a `CameraInfo`, which describe the sensor at its full resolution."""

    k: tuple[float, ...]
    width: int = 0
    height: int = 0
    """Zero means the size of the image."""
    distortion_model: str = ""
    d: tuple[float, ...] = ()
    p: tuple[float, ...] = ()
    binning: tuple[int, int] = (1, 1)
    roi: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Left, top, width and height. A size of zero means the whole sensor."""
    rectify_roi: bool = False

    @classmethod
    def from_message(cls, info: Any) -> "Calibration":
        """Read a `CameraInfo` of ROS 2, or of ROS 1, whose matrices have capital names."""
        k, d, p = (
            tuple(map(float, getattr(info, name if hasattr(info, name) else name.upper())))
            for name in "kdp"
        )
        roi = info.roi
        return cls(
            k,
            int(info.width),
            int(info.height),
            info.distortion_model,
            d,
            p,
            (int(info.binning_x) or 1, int(info.binning_y) or 1),
            (int(roi.x_offset), int(roi.y_offset), int(roi.width), int(roi.height)),
            bool(roi.do_rectify),
        )

    def camera(self, image_shape: tuple[int, ...], rectified: bool = False) -> CameraModel:
        """Make the camera model for an image from this camera, which may have
        been resized since.
        """
        camera = self._rectified() if rectified else self.raw_camera()
        left, top, width, height = self.roi
        if not (width and height):
            left, top, width, height = 0, 0, self.width, self.height
        elif rectified and self.rectify_roi:
            left, top, width, height = self._rectified_roi(camera)
        if not (width and height):
            width, height = image_shape[1] * self.binning[0], image_shape[0] * self.binning[1]
        across, down = image_shape[1] / width, image_shape[0] / height
        if abs(math.log(across * self.binning[0] / (down * self.binning[1]))) > ASPECT_TOLERANCE:
            raise Refusal(
                f"the calibration is for {width // self.binning[0]}x{height // self.binning[1]} "
                f"images, but this one is {image_shape[1]}x{image_shape[0]}"
            )
        return camera.cropped(left, top).scaled(across, down)

    def raw_camera(self) -> CameraModel:
        """Make the model of the raw image, from K and the distortion."""
        camera = _pinhole(self.k, 3, "K")
        if not all(map(math.isfinite, self.d)):
            raise Refusal("the calibration's distortion has values that are not finite")
        if self.distortion_model in _FISHEYE_MODELS:
            if any(self.d[4:]):
                raise Refusal(f"the {self.distortion_model} model has only 4 coefficients")
            return replace(camera, distortion=(*self.d, 0, 0, 0, 0)[:4], fisheye=True)
        if not any(self.d):
            return camera
        if self.distortion_model not in _PINHOLE_MODELS:
            raise Refusal(
                f"the distortion model {self.distortion_model!r} is not known; "
                "plumb_bob, rational_polynomial and equidistant are"
            )
        if len(self.d) not in _PINHOLE_COEFFICIENTS:
            raise Refusal(f"{len(self.d)} distortion coefficients fit no model")
        return replace(camera, distortion=self.d)

    def _rectified(self) -> CameraModel:
        """Make the rectified model from P, or from K, since many drivers leave P zero."""
        return _pinhole(self.p, 4, "P") if any(self.p) else _pinhole(self.k, 3, "K")

    def _rectified_roi(self, rectified: CameraModel) -> tuple[int, int, int, int]:
        """Find the window that image_geometry cuts from the rectified image, by
        the ROI's corners.
        """
        left, top, width, height = self.roi
        corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], float)
        slopes = self.raw_camera().undistort(corners + np.array([left, top]))
        x, y = (slopes * (rectified.fx, rectified.fy) + (rectified.cx, rectified.cy)).T
        if np.isnan(slopes).any():
            raise Refusal("the calibration's region of interest cannot be rectified")
        left, top = math.ceil(min(x[0], x[3])), math.ceil(min(y[0], y[1]))
        return left, top, math.floor(max(x[1], x[2])) - left, math.floor(max(y[2], y[3])) - top


def camera_from_info(
    info: Any, image_shape: tuple[int, ...], rectified: bool = False
) -> CameraModel:
    """Make the camera model for an image, from the `CameraInfo` that came with it."""
    return Calibration.from_message(info).camera(image_shape, rectified)


def parse_intrinsics(intrinsics: object) -> Calibration:
    """Read the text "fx,fy,cx,cy" or a list of the four, in pixels of the image itself."""
    parts: Any = intrinsics.split(",") if isinstance(intrinsics, str) else intrinsics
    try:
        fx, fy, cx, cy = map(float, parts)
    except (TypeError, ValueError, OverflowError):
        raise Refusal(f"intrinsics are four numbers, fx,fy,cx,cy, not {intrinsics!r}") from None
    if not (0 < fx < math.inf and 0 < fy < math.inf and math.isfinite(cx + cy)):
        raise Refusal(f"intrinsics must be finite, with fx and fy above zero: {intrinsics!r}")
    return Calibration((fx, 0, cx, 0, fy, cy, 0, 0, 1))


def read_camera_info(path: Path) -> Calibration:
    """Read the YAML that `camera_calibration` writes, or that `ros2 topic echo` prints."""
    try:
        if path.stat().st_size > _LARGEST_FILE or not path.is_file():
            raise Refusal("it is not a small text file")
        text = path.read_bytes().removeprefix(b"%YAML:1.0")  # OpenCV's header is not YAML.
        # Every scalar stays text, as YAML 1.1 would read "1e-05" as text anyway.
        fields = next(yaml.load_all(text, yaml.BaseLoader), None)
        calibration = _from_yaml({key.lower(): value for key, value in fields.items()})  # type: ignore[union-attr]
        calibration.raw_camera()  # Refuses unusable numbers now.
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from error
    except (Refusal, yaml.YAMLError) as error:
        raise Refusal(f"cannot use the calibration {path}: {error}") from error
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise Refusal(
            f"{path} is not a ROS camera calibration, with numbers under camera_matrix: data"
        ) from error
    return calibration


def _from_yaml(fields: dict[str, Any]) -> Calibration:
    def matrix(name: str, short_name: str) -> tuple[float, ...]:
        return tuple(
            map(float, fields[name]["data"] if name in fields else fields.get(short_name, ()))
        )

    def count(name: str, within: dict[str, Any] = fields) -> int:
        if (number := int(within.get(name, 0))) < 0:
            raise Refusal(f"its {name} is negative")
        return number

    roi = fields.get("roi", {})
    return Calibration(
        matrix("camera_matrix", "k") or fields["camera_matrix"],
        count("image_width") or count("width"),
        count("image_height") or count("height"),
        str(fields.get("distortion_model", "")),
        matrix("distortion_coefficients", "d"),
        matrix("projection_matrix", "p"),
        (count("binning_x") or 1, count("binning_y") or 1),
        (count("x_offset", roi), count("y_offset", roi), count("width", roi), count("height", roi)),
        roi.get("do_rectify", "").lower() == "true",
    )


def _pinhole(matrix: tuple[float, ...], columns: int, name: str) -> CameraModel:
    if len(matrix) != 3 * columns:
        raise Refusal(f"the calibration's {name} has {len(matrix)} numbers, not {3 * columns}")
    fx, cx, fy, cy = matrix[0], matrix[2], matrix[columns + 1], matrix[columns + 2]
    if not all(map(math.isfinite, (fx, fy, cx, cy))):
        raise Refusal(f"the calibration's {name} has values that are not finite")
    if fx <= 0 or fy <= 0:
        raise Refusal(
            f"the camera is not calibrated: the focal length in {name} is {min(fx, fy):g}"
        )
    return CameraModel(fx, fy, cx, cy)
