from contextlib import closing

import pytest

from support.page import Served


@pytest.fixture
def served(tmp_path):
    with closing(Served(tmp_path / "memory.db")) as served:
        yield served
