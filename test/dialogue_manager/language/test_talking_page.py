"""The examples in docs/talking.md are true."""

import re
from pathlib import Path

import pytest

from colour_learner.attributes import DEFAULT_ATTRIBUTES
from dialogue_manager.language.read_back import PHRASES, act_of
from dialogue_manager.language.understanding import understand
from support.talking import Desk, brief, context

PAGE = (Path(__file__).parents[3] / "docs" / "talking.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("text", "acts"), re.findall(r'^\| "(.+)" \| `([^`]+)` \|', PAGE, re.M))
def test_what_is_heard(text, acts):
    assert (
        brief(
            understand(text, context("colour=red shape=cube", attributes=DEFAULT_ATTRIBUTES)).acts
        )
        == acts
    )


def test_the_dialogue():
    desk, expected = Desk(), re.search(r"```text\n(.*?)```", PAGE, re.S)[1].splitlines()
    transcript = []
    for line in expected[::2]:
        shown = re.fullmatch(r"\(shows a (.+)\)", line)
        turn = desk.show(shown[1]) if shown else desk.say(line.removeprefix("You:   "))
        transcript += [line, f"Robot: {turn.text}"]
    assert transcript == expected


def test_every_act_of_the_robot_is_listed():
    assert {act for act in map(act_of, PHRASES) if f"`{act}`" not in PAGE} == set()
