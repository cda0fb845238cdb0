"""What `find` answers, for scenes whose words and places are given."""

from dataclasses import replace

import pytest

from colour_learner.errors import Refusal
from colour_learner.values import FindStatus, Scene
from dialogue_manager.language.tokens import LONGEST_TURN
from show_and_tell_app.knowledge.search import is_fresh
from support.talking import Props

KNOWN = (
    "colour=red colour=blue colour=green colour=light_blue colour=grey colour=orange "
    "shape=cube shape=ball shape=bowl shape=cone shape=orange shape=coffee_mug shape=top"
)
TABLE = {
    "a": ("red cube", 40, 100),
    "b": ("blue cube", 140, 100),
    "c": ("green ball", 165, 100),
    "d": ("red cube", 260, 60, 40),
    "e": ("red ball", 360, 160),
}


def scene_of(props, layout, **fields):
    things = (replace(props.place(*spec), id=name) for name, spec in layout.items())
    return Scene(tuple(things), "a", width=400, height=200, **fields)


def outcome(finding):
    """As "a" for found, and otherwise as "ambiguous a d"."""
    ids = sorted(match.object.id for match in finding.matches)
    status = [] if finding.status is FindStatus.FOUND else [finding.status]
    return " ".join((*status, *ids, *finding.unknown_words))


def cases(table):
    return [tuple(line.strip().split(" -> ")) for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("phrase", "expected"),
    cases("""
    The BLUE cube! -> b
    the red cube -> ambiguous a d
    red cubes -> ambiguous a d
    the blue ball -> absent
    cube blue -> b
    the leftmost cube -> a
    the right-most cube -> d
    the second cube from the left -> b
    the 3rd one from the right -> c
    the last cube on the right -> d
    the fourth cube from the left -> absent
    the second cube -> not_understood
    the ball closest to you -> e
    the furthest cube from me -> d
    the cube at the back -> d
    the red cube on the left -> a
    the blue cube on the left -> b
    the red ball on the left -> absent
    the one in the middle -> c
    the middle cube -> b
    the cube left of the green ball -> ambiguous a b
    the cube just to the left of the green ball -> b
    the cube behind the green ball -> d
    the cube next to a ball -> b
    the ball touching the blue cube -> c
    the ball next to the cube that is right of the leftmost cube -> c
    the ball between the blue and red cubes -> c
    the cube between the leftmost cube and the green ball -> b
    the red one closest to the green ball -> d
    the ball by itself -> e
    the big cube -> d
    the smaller red cube -> a
    the smallest cube -> ambiguous a b
    the cube that is bigger than the blue one -> d
    the cube that isn't red -> b
    the non-red ball -> c
    the ball that is neither red nor blue -> c
    the one that is not a cube and not red -> c
    the red one that is not a cube -> e
    the cube that is not red on the left -> b
    the red cube that is not on the left -> d
    the ball that is not next to a cube -> e
    the blue or green cube -> b
    the two red cubes -> ambiguous a d
    the two blue cubes -> absent
    the two leftmost cubes -> ambiguous a b
    of the two red cubes, the one that is bigger -> d
    Of the two balls, take the left one. -> c
    the bigger of the red cubes -> d
    There are two balls. Pick up the one on the right. -> e
    Find the green ball. Take the cube next to it. -> b
    Pick up the leftmost one. It is a ball. -> c
    between the two balls, the closer one -> e
    the cube nearest the green ball -> b
    the cube with a ball next to it -> b
    the cube that has a ball to its right -> b
    would you mind picking up the blue cube -> b
    polish the blue cube -> b
    avoid the blue cube -> not_understood
    reach out and grab the blue cube -> b
    reach across the table and grab the blue cube -> b
    Look to your right and take the red cube. -> d
    Look at the table. You will see two balls. Take the one nearer to your end. -> e
    From the two balls, take the one at the far side of the table. -> c
    the first ball in front of you -> e
    the second ball from me -> c
    the cube closest to the left edge -> a
    the cube almost touching a ball -> b
    the cube behind and to the left of the red ball -> ambiguous a b d
    the cube behind and to the right of the green ball -> d
    the ball with nothing around it -> e
    the ball away from the blue cube -> e
    the cube furthest back from you -> d
    Find the leftmost ball. Take the cube next to the ball. -> b
    Pick up the blue cube. There is a ball next to it. -> not_understood
    this one -> a
    this ball -> absent
    the other red cube -> d
    could you please grab the blue cube on the table for me? -> b
    bring the green one to the red ball -> c
    bring the ball to the green one -> e
    put the blue cube next to the red ball -> b
    put the red cube on the left on the blue cube -> a
    move the green ball to the left -> c
    pick up the red ball, no, the green ball -> c
    don't pick up the blue cube -> not_understood
    pick up the blue cube unless it is hot -> not_understood
    the blue cube and the red ball -> not_understood
    the teal cube -> unknown_word teal
    the dark blue cube -> unknown_word dark
    the cube next to the banana -> unknown_word banana
    """),
)
def test_references(phrase, expected):
    props = Props(KNOWN)
    finding = props.find(phrase, scene_of(props, TABLE))
    assert outcome(finding) == expected
    assert bool(finding.reason) == (expected == "not_understood")


@pytest.mark.parametrize(
    ("phrase", "expected"),
    cases("""
    the orange -> fruit
    the orange one -> mug
    find me a light-blue one, please -> top
    the top -> top
    the top one -> fruit
    gray oranges -> fruit
    """),
)
def test_taught_names_come_before_the_grammars_own_words(phrase, expected):
    props = Props(KNOWN)
    layout = {"fruit": ("grey", 50, 20), "mug": ("coffee_mug", 150), "top": ("light_blue top", 250)}
    scene, supports = scene_of(props, layout), props.supports

    def with_oranges(views, label):
        word = {"shape": "grey", "colour": "coffee mug"}[label.attribute]
        return supports(views, replace(label, word=word) if label.word == "orange" else label)

    props.supports = with_oranges
    assert outcome(props.find(phrase, scene)) == expected


@pytest.mark.parametrize(
    ("phrase", "same", "opposite"),
    [
        ("the red cube on my left", "a", "d"),
        ("the red cube on your left", "a", "a"),
        ("the red cube on the left", "a", "ambiguous a d"),
        ("from my point of view, the leftmost cube", "a", "d"),
        ("the blue cube on the left", "b", "b"),
        ("the ball closest to you", "e", "e"),
        ("the ball closest to me", "e", "c"),
    ],
)
def test_whose_left(phrase, same, opposite):
    for viewpoint, expected in (("same", same), ("opposite", opposite)):
        props = Props(KNOWN, viewpoint)
        assert outcome(props.find(phrase, scene_of(props, TABLE))) == expected


def test_stacks_and_containers():
    props = Props(KNOWN)
    layout = {
        "bowl": ("grey bowl", 60, 100, 60),
        "inside": ("red ball", 60, 90),
        "lower": ("blue cube", 200, 100),
        "upper": ("red cube", 200, 80),
        "apart": ("red ball", 300, 80),
    }
    scene = scene_of(props, layout)
    phrases = ("the ball in the bowl", "the one on the blue cube", "the cube under the red cube")
    assert [outcome(props.find(each, scene)) for each in phrases] == ["inside", "upper", "lower"]


def test_several_landmarks():
    props = Props(KNOWN)
    row = ("red cube", "blue ball", "red cube", "blue ball", "green cone")
    scene = scene_of(props, {name: (row[i], 30 * i + 20) for i, name in enumerate("abcde")})
    assert outcome(props.find("the ball surrounded by cubes", scene)) == "b"
    assert outcome(props.find("the ball next to a cube and the cone", scene)) == "d"
    assert outcome(props.find("the ball in the middle of the cone and a cube", scene)) == "d"


@pytest.mark.parametrize(
    ("phrase", "expected"),
    cases("""
    the ball next to two cubes -> b
    the ball with cubes around it -> b
    the ball among the cubes -> b
    the ball in the middle of the red cubes -> b
    the ball next to the red and green cubes -> absent
    the cube next to the blue and green balls -> c
    the cube between the two other cubes -> c
    the cube that is not with the other cubes -> f
    the rightmost one in the group of two cubes -> c
    the one of the balls that is green -> d
    """),
)
def test_groups(phrase, expected):
    props = Props(KNOWN)
    row = ("red cube", "blue ball", "red cube", "green ball")
    layout = {name: (row[i], 25 * i + 20) for i, name in enumerate("abcd")}
    assert (
        outcome(props.find(phrase, scene_of(props, layout | {"f": ("red cube", 300)}))) == expected
    )


def test_depth_outranks_the_image():
    """A small cube on a shelf nearby, which is higher in the image than a big one far off."""
    props = Props(KNOWN)
    flat = scene_of(props, {"near": ("red cube", 100, 50, 40), "far": ("red cube", 200, 150, 30)})
    near = replace(flat.objects[0], position=(-0.1, -0.05, 0.4), size=(0.03, 0.03, 0.03))
    far = replace(flat.objects[1], position=(0.0, 0.1, 1.2), size=(0.07, 0.07, 0.07))
    deep = replace(flat, objects=(near, far))
    for phrase, without, with_depth in (("closest", "far", "near"), ("big", "near", "far")):
        assert outcome(props.find(f"the {phrase} cube", flat)) == without
        assert outcome(props.find(f"the {phrase} cube", deep)) == with_depth


@pytest.mark.parametrize("doubt", [{"clump": True}, {"changing": True}, {"view": None}])
def test_an_unsteady_object_is_never_found_and_is_a_rival(doubt):
    props = Props(KNOWN)
    unsteady, steady = props.place("red cube", 50, **doubt), props.place("red cube", 150)
    for things in ((unsteady,), (unsteady, steady)):
        for phrase in ("the red cube", "the leftmost cube"):
            finding = props.find(phrase, Scene(things))
            assert finding.status is FindStatus.UNSURE and finding.reason
    assert props.find("the rightmost cube", Scene((unsteady, steady))).matches[0].object is steady


def test_a_hidden_object_is_a_rival_but_no_match():
    props = Props(KNOWN)
    hidden, seen = props.place("red cube", 50, hidden=True), props.place("red cube", 150)
    assert props.find("the cube", Scene((hidden,))).status is FindStatus.ABSENT
    assert props.find("the cube", Scene((hidden, seen))).status is FindStatus.UNSURE


@pytest.mark.parametrize(
    ("phrase", "expected"),
    cases("""
    the cone -> unsure b
    the red one -> unsure a b
    the red cube -> a
    the one that is not red -> unsure b c
    the ball next to the cone -> unsure c
    the leftmost red one -> a
    """),
)
def test_doubt_about_a_word_counts_only_where_it_matters(phrase, expected):
    props = Props(KNOWN)
    layout = {"a": ("red cube", 40), "b": ("red? cone?", 140), "c": ("blue ball", 165)}
    assert outcome(props.find(phrase, scene_of(props, layout))) == expected


def test_a_faint_likeness_is_a_rival_only_while_nothing_surely_fits():
    props = Props(KNOWN)
    scene, supports = (
        scene_of(props, {"a": ("cone", 40), "b": ("cone? ball?", 140)}),
        props.supports,
    )
    props.supports = lambda *asked: [replace(s, faint=not s.sure) for s in supports(*asked)]
    assert outcome(props.find("the cone", scene)) == "a"
    assert outcome(props.find("the ball", scene)) == "unsure b"


def test_least_confidence_only_makes_it_stricter():
    props = Props(KNOWN)
    scene = scene_of(props, {"a": ("red cube", 40), "b": ("green cone?", 140)})
    assert outcome(props.find("the blue ball", scene, 0)) == "absent"
    assert outcome(props.find("the cone", scene, 0)) == "unsure b"
    assert outcome(props.find("the cone", scene, 0.9)) == "absent"


def test_an_old_frame_is_not_fresh():
    camera, photo = Scene(), Scene(still=True)
    assert [is_fresh(camera, 3), is_fresh(camera, 3, 5)] == [False, True]
    assert [is_fresh(photo, 3), is_fresh(photo, 3, 1)] == [True, False]


def test_the_limits():
    props = Props(KNOWN)
    scene = scene_of(props, TABLE)
    assert outcome(props.find("", scene)) == "unknown_word"
    assert (
        outcome(props.find("the cube" + " to the left of the cube" * 30, scene)) == "not_understood"
    )
    with pytest.raises(Refusal, match=f"at most {LONGEST_TURN} characters"):
        props.find("red " * LONGEST_TURN, scene)


@pytest.mark.parametrize(
    "name",
    [
        *("back pack", "top hat", "hand cream", "pick axe", "left shoe", "one way sign", "big top"),
        *("no parking sign", "jack in the box", "9 volt battery", "second hand", "t-shirt", "can"),
        *("natural mild low fat yoghurt", "cup of tea", "stop sign", "light", "table", "bottom"),
    ],
)
def test_a_taught_name_is_found_whatever_is_in_it(name):
    stored = name.replace(" ", "_")
    props = Props(f"colour=red shape={stored} shape=ball")
    scene = scene_of(props, {"a": ("ball", 40), "b": (f"red {stored}", 140)})
    for form in ("{}", "the {}", "pick up the red {}", "the {} right of the ball"):
        assert outcome(props.find(form.format(name), scene)) == "b", form
