"""The quick median and quantile agree with NumPy's."""

import numpy as np
import pytest

from colour_learner.vision.quantiles import median, quantile


@pytest.mark.parametrize("count", [1, 2, 7, 500])
@pytest.mark.parametrize("dtype", [np.uint8, np.float64])
def test_they_agree_with_numpy_and_leave_the_values_alone(count, dtype):
    values = np.random.default_rng(count).uniform(0, 255, (count, 3)).astype(dtype)
    column, before = values[:, 0], values.copy()
    assert np.array_equal(median(values), np.median(values, axis=0))
    assert median(column) == np.median(column)
    for share in (0, 0.35, 0.98, 1):
        assert quantile(column, share) == pytest.approx(np.quantile(column, share))
    assert np.array_equal(values, before)
