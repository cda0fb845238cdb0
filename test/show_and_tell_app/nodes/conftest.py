"""These tests run the built nodes, on this machine and in a domain of their own."""

import os

import pytest

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ["ROS_DOMAIN_ID"] = str(20 + os.getpid() % 80)


def pytest_collect_file():
    pytest.importorskip("show_and_tell.msg", reason="needs ROS 2 and a build; use ./run test")


@pytest.fixture
def graph():
    from support.ros import Graph

    graph = Graph()
    yield graph
    graph.close()
