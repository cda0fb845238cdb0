"""Read photos as people save them, and give the pixels that a viewer would show."""

import io
import struct
import warnings
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import pillow_avif  # noqa: F401  Importing it registers AVIF, which Pillow has only from 11.2.
import pillow_heif
from PIL import Image as Pillow
from PIL import ImageCms, ImageOps, UnidentifiedImageError

from colour_learner.errors import Refusal
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image

MAX_PIXELS = 210_000_000
"""The largest phone cameras make 200 megapixels."""
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".ppm", ".pgm"}
    | {".heic", ".heif", ".hif", ".avif"}
)
# Named, so that no file reaches a Pillow plug-in that runs another program.
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "PPM", "AVIF", "HEIF")
_DAMAGE = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    TypeError,
    OverflowError,
    RuntimeError,
    struct.error,
)

_PALE_LEVEL, _PALE_SHARE = 215, 0.25
"""A cut-out with this share of pixels above this level would lose its outline on white."""

pillow_heif.register_heif_opener(thumbnails=False)
Pillow.MAX_IMAGE_PIXELS = MAX_PIXELS

# Pillow warns of large sizes, which are refused here, and of odd EXIF, which is harmless.
warnings.filterwarnings("ignore", module=r"PIL\.")


def read_photo(path: Path) -> Image:
    return read_frame(path).image


def read_frame(path: Path) -> Frame:
    """Read a photo as a frame at time 0, which knows whether the file was monochrome."""
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"cannot read {path}: it is not a file")
        with path.open("rb") as file:
            return _decode(file, str(path))
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error


def decode_frame(data: bytes, name: str = "the image") -> Frame:
    """Decode a photo's bytes. `name` is what a refusal calls it."""
    return _decode(io.BytesIO(data), name)


def list_photos(folder: Path) -> list[Path]:
    """List the photos in a folder and those below it, by name, leaving out hidden ones."""
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder")
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and path.is_file()
    )


def _decode(file: IO[bytes], name: str) -> Frame:
    too_large = Refusal(f"{name} is too large: the limit is {MAX_PIXELS // 10**6} megapixels")
    try:
        with Pillow.open(file, formats=_FORMATS) as photo:
            if photo.width * photo.height > MAX_PIXELS:
                raise too_large
            ImageOps.exif_transpose(photo, in_place=True)
            monochrome = photo.mode.startswith(("1", "I", "F")) or photo.mode in ("L", "LA")
            return Frame(_pixels(photo, monochrome), 0.0, monochrome=monochrome)
    except Pillow.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise Refusal(
            f"{name} is not a JPEG, PNG, HEIC, AVIF, WebP, BMP, GIF, TIFF or PPM image"
        ) from error
    except _DAMAGE as error:
        raise Refusal(f"{name} is damaged: {error}") from error


def _pixels(photo: Pillow.Image, monochrome: bool) -> Image:
    """Convert any Pillow mode to 8-bit BGR in sRGB."""
    if photo.mode.startswith(("I", "F")):
        # Pillow would clip these deep greys to 255 rather than scale them.
        values = np.nan_to_num(np.asarray(photo, np.float32)).clip(0)
        white = next((top for top in (1, 255, 65535) if values.max() <= top), values.max())
        return cv2.cvtColor((values * (255 / white)).round().astype(np.uint8), cv2.COLOR_GRAY2BGR)
    profile = photo.info.get("icc_profile")
    if photo.has_transparency_data:
        photo = _on_backdrop(photo.convert("RGBA"))
    if monochrome:
        return cv2.cvtColor(np.asarray(photo.convert("L")), cv2.COLOR_GRAY2BGR)
    if photo.mode not in ("RGB", "CMYK"):
        photo = photo.convert("RGB")
    if profile:
        photo = _in_srgb(photo, profile)
    if photo.mode != "RGB":
        photo = photo.convert("RGB")
    pixels = np.frombuffer(bytearray(photo.tobytes("raw", "BGR")), np.uint8)
    return pixels.reshape(photo.height, photo.width, 3)


def _on_backdrop(photo: Pillow.Image) -> Pillow.Image:
    """Put a transparent cut-out on white, or on grey if it is so pale that it would vanish."""
    pixels = np.asarray(photo)[::4, ::4]
    visible = pixels[pixels[..., 3] > 127, :3]
    pale = visible.size and (visible.min(axis=1) > _PALE_LEVEL).mean() > _PALE_SHARE
    backdrop = Pillow.new("RGB", photo.size, "grey" if pale else "white")
    backdrop.paste(photo, mask=photo)
    return backdrop


def _in_srgb(photo: Pillow.Image, profile: bytes) -> Pillow.Image:
    """Convert to sRGB. Phones save in Display P3, whose numbers would read as duller colours."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "sRGB" in ImageCms.getProfileDescription(source):
            return photo
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(photo, source, srgb, outputMode="RGB") or photo
    except (OSError, ImageCms.PyCMSError):
        return photo  # Viewers ignore a broken profile too.
