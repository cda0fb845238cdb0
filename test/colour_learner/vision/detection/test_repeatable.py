"""One picture gives the same numbers, to the last bit, wherever in memory its arrays lie."""

import numpy as np
import pytest

from colour_learner.vision.detection.colour_space import Picture
from colour_learner.vision.features.dense_sift import dense_sift
from show_and_tell_app.table import Table


def edges_of(picture):
    return picture.edges


def sift_of(picture):
    return dense_sift(np.pad(picture.planes[30:81, 50:103, 0], 12)).vectors


@pytest.mark.parametrize("measure", [edges_of, sift_of])
def test_measuring_again_gives_the_same_bits(measure):
    image = Table(7).next().image
    padding, results = [], []
    for size in np.random.default_rng(0).integers(1, 100_000, 100):
        padding.append(np.empty(size, np.uint8))  # Held, so that later arrays land elsewhere.
        results.append(measure(Picture(image)))
    assert len({result.tobytes() for result in results}) == 1
