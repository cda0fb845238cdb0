import pytest

from show_and_tell_app.table import Table
from support.app import lesson_on, open_learner


@pytest.fixture
def table():
    return Table(7)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "robot.db"


@pytest.fixture
def learner(path, table):
    """Knows red, blue, cube and ball, from four lessons."""
    learner = open_learner(path)
    for colour in ("red", "blue"):
        for shape in ("cube", "ball"):
            learner.teach(lesson_on(table.next(colour, shape), tutor="owner"))
    yield learner
    learner.memory.close()
