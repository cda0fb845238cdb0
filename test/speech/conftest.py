import pytest

from support.sound import private_room


@pytest.fixture
def room():
    with private_room() as room:
        yield room
