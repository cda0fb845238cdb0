import pytest

from colour_learner.values import FindStatus, Scene, SceneObject, View, Word
from show_and_tell_app.components.search import search


def find(confidences, least=0.5, age=0.0, greatest_age=None, still=False):
    objects = tuple(SceneObject(str(c), (0, 0, 1, 1), view=View(str(c), ())) for c in confidences)
    words, scene = [Word("red", "colour", 1)], Scene(objects, still=still)
    return search("the red one", words, scene, age, lambda v, _: float(v.id), least, greatest_age)


@pytest.mark.parametrize(
    "confidences, least, status",
    [
        ([0.1, 0.9], 0.5, FindStatus.FOUND),
        ([0.95, 0.85], 0.9, FindStatus.AMBIGUOUS),
        ([0.85], 0.9, FindStatus.ABSENT),
        ([], 0.5, FindStatus.ABSENT),
    ],
)
def test_a_high_bar_does_not_hide_a_rival(confidences, least, status):
    assert find(confidences, least).status is status


def test_an_old_frame_is_never_picked_by():
    assert find([0.9], age=3).status is FindStatus.NO_FRESH_FRAME
    assert find([0.9], age=3, greatest_age=5).status is FindStatus.FOUND
    assert find([0.9], age=3, still=True).status is FindStatus.FOUND
    assert find([0.9], age=3, still=True, greatest_age=1).status is FindStatus.NO_FRESH_FRAME
