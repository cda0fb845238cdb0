"""Tell a camera that cannot see colour from a scene that has none."""

import numpy as np
from numpy.typing import NDArray

from colour_learner.vision.samples import Image


def from_grey(plane: NDArray[np.uint8]) -> Image:
    """A read-only image whose three channels share one plane, which marks its source as grey."""
    return np.broadcast_to(plane[..., None], (*plane.shape, 3))


def has_colour(image: Image) -> bool:
    pixels = image[::4, ::4]
    return bool(
        (pixels[..., 0] != pixels[..., 1]).any() or (pixels[..., 1] != pixels[..., 2]).any()
    )


def is_colourless(image: Image) -> bool:
    """Whether the image came from a source with one channel.

    Drivers often copy that channel three times. Then the noise gives it away: in a colour camera
    it differs between channels, and a drawing or a render of a grey scene has none.
    """
    if image.strides[2] == 0:
        return True
    if has_colour(image):
        return False
    rows = image[::4, :, 0].astype(np.int16)
    slopes = np.diff(rows, axis=1)
    zigzags = slopes[:, 1:] * np.sign(slopes[:, :-1]) < 0
    return bool(zigzags.sum() > 0.05 * zigzags.size)
