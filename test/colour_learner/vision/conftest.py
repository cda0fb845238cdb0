import pytest

from show_and_tell_app.components.perception import Perception
from support.filming import Film, counting_ids


@pytest.fixture
def perception(tmp_path):
    perception = Perception([], tmp_path / "no_models", counting_ids(), recorded=True)
    yield perception
    perception.close()


@pytest.fixture
def film(perception):
    return Film(perception)
