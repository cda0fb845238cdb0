"""Tell a camera that cannot see colour from a scene that has none."""

import numpy as np

from colour_learner.vision.images.frame import Frame

_SAMPLING_STEP = 4
_NOISY_SHARE = 0.05
"""Above this share of pixels that are a peak or a dip in their row, an image has sensor noise."""


def is_colourless(frame: Frame) -> bool:
    """Tell whether a frame came from a source with one channel.

    Drivers often copy that channel three times without saying so. Then the noise gives it away:
    in a colour camera it differs between channels, and a render of a grey scene has none.
    """
    if frame.monochrome:
        return True
    pixels = frame.image[::_SAMPLING_STEP, ::_SAMPLING_STEP]
    if (pixels[..., 0] != pixels[..., 1]).any() or (pixels[..., 1] != pixels[..., 2]).any():
        return False
    slopes = np.diff(frame.image[::_SAMPLING_STEP, :, 0].astype(np.int16), axis=1)
    zigzags = slopes[:, 1:] * np.sign(slopes[:, :-1]) < 0
    return bool(zigzags.sum() > _NOISY_SHARE * zigzags.size)
