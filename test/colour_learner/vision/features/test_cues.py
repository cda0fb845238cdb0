"""The features that are measured only when a word needs them cope with any picture."""

import numpy as np
import pytest

from colour_learner.vision.features.keypoints import count_keypoints, count_matches
from colour_learner.vision.features.registry import load_feature
from colour_learner.vision.samples import Region, cut_sample

MASKS = {
    "pixel": np.ones((1, 1), bool),
    "row": np.ones((1, 128), bool),
    "column": np.ones((500, 2), bool),
    "diagonal": np.eye(128, dtype=bool),
    "chequers": np.indices((40, 40)).sum(axis=0) % 2 == 0,
    "square": np.ones((90, 90), bool),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ["areas", "texture", "palette", "keypoints"])
@pytest.mark.parametrize("levels", [(0, 1), (255, 256), (0, 256)], ids=["black", "white", "noise"])
def test_any_mask_gives_a_finite_vector(name, levels, tmp_path):
    feature, sizes = load_feature(name, tmp_path), set()
    for mask in MASKS.values():
        image = np.random.default_rng(0).integers(*levels, (*mask.shape, 3)).astype(np.uint8)
        vector = feature.extract([cut_sample(image, Region((0, 0, *mask.shape[::-1]), mask))])
        assert np.isfinite(vector).all()
        sizes.add(len(vector))
        if name == "keypoints":
            assert count_matches(vector, vector) in (0, count_keypoints(vector))
    assert name == "keypoints" or len(sizes) == 1
