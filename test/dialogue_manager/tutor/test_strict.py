import pytest

from dialogue_manager.acts import Act
from dialogue_manager.tutor.strict import answer_strictly

TRUTH = {"colour": "light blue", "shape": "cube"}
BOTH = "the colour is light blue. the shape is cube."


@pytest.mark.parametrize(
    ("acts", "reply", "cost"),
    [
        ([Act("ask", "colour")], "the colour is light blue.", 5),
        ([Act("do_not_know", "shape"), Act("ask", "shape")], "the shape is cube.", 5),
        ([Act("help_request")], BOTH, 10),
        ([Act("polar", "colour", "light blue")], "the colour is right.", 0.5),
        ([Act("polar", "colour", "blue")], "the colour is wrong. the colour is light blue.", 5.5),
        ([Act("clarify_request", None, "light blue")], "light blue is the colour.", 0.5),
        ([Act("clarify_request", "shape", "light")], "light blue is the colour.", 0.5),
        (
            [Act("ack"), Act("polar", "shape", "cube"), Act("ask", "colour")],
            "the shape is right. the colour is light blue.",
            5.5,
        ),
        ([Act("ask", "size")], "i don't know the size.", 0),
        ([Act("polar", "shape", "cube", "the one on the left")], "i don't know.", 0),
        ([Act("ack"), Act("inform", "shape", "ball")], "", 0),
    ],
)
def test_replies_and_their_costs(acts, reply, cost):
    assert answer_strictly(acts, TRUTH) == (reply, cost)
