"""Objects in one picture."""

import csv

import cv2
import numpy as np
import pytest

from colour_learner.errors import Refusal
from colour_learner.values import Belief, Guess, Scene, SceneObject
from colour_learner.vision.annotate import annotate
from colour_learner.vision.detection import masks
from colour_learner.vision.images.photos import decode_frame, read_photo
from show_and_tell_app.table import Table
from support.empty_scenes import KINDS, empty_scene
from support.filming import BLUE, GREEN, PAPER, RED, YELLOW, Thing, draw, find_objects, plain

BALL = Thing(RED, 320, 240, 70)


def fit(region, truth):
    mask = np.zeros_like(truth)
    mask[masks.window(region.box)] = region.mask
    return masks.area(mask & truth) / masks.area(mask | truth)


def assert_finds(image, *truths):
    regions = find_objects(image)
    assert len(regions) == len(truths)
    assert all(max(fit(region, truth) for region in regions) > 0.88 for truth in truths)


@pytest.mark.parametrize(
    ("colour", "table"),
    [
        (RED, PAPER),
        ((15, 15, 15), PAPER),
        ((250, 250, 250), (90, 140, 185)),
        ((250, 250, 250), (0, 0, 0)),
        ((30, 65, 115), (90, 140, 185)),
    ],
)
def test_an_object_comes_without_its_shadow(colour, table):
    thing = Thing(colour, 300, 200, 60, corners=5)
    assert_finds(draw([thing], plain(table)), thing.mask())


def test_a_grey_object_is_not_taken_for_a_shadow():
    assert_finds(draw([Thing((130, 130, 130), 320, 240, 70, shadow=False)]), BALL.mask())


@pytest.mark.parametrize("kind", KINDS)
def test_an_empty_scene_holds_nothing_until_something_is_put_there(kind):
    assert not any(find_objects(empty_scene(kind, seed)) for seed in range(3))
    assert fit(find_objects(draw([BALL], empty_scene(kind, 1)))[0], BALL.mask()) > 0.88


@pytest.mark.parametrize("corners", [3, 4, 48])
@pytest.mark.parametrize("pattern", ["halves", "stripes", "panels", "label"])
def test_a_many_coloured_thing_is_one_object(pattern, corners):
    y, x = np.mgrid[:480, :640]
    paint = {
        "halves": x // 320,
        "stripes": x // 30,
        "panels": x // 45 + 2 * (y // 45),
        "label": np.hypot(x - 320, y - 240) < 25,
    }[pattern]
    mask, image = Thing(RED, 320, 240, 100, corners).mask(), plain()
    image[mask] = np.array([RED, BLUE, YELLOW, GREEN], np.uint8)[paint % 4][mask]
    assert_finds(image, mask)


def test_things_that_touch_are_parted():
    things = [Thing(RED, 260, 240, 60), Thing(GREEN, 378, 240, 60)]
    assert_finds(draw(things), *(thing.mask() for thing in things))


def test_blocks_of_different_colours_that_stand_flush_are_parted():
    things = [Thing(RED, 260, 240, 60, corners=4), Thing(GREEN, 345, 240, 60, corners=4)]
    assert_finds(draw(things), *(thing.mask() for thing in things))


def test_a_ring_keeps_its_hole():
    hole = Thing(PAPER, 320, 240, 32, shadow=False)
    assert_finds(draw([BALL, hole]), BALL.mask() & ~hole.mask())


@pytest.mark.parametrize("table", [(240, 240, 240), (40, 60, 90)], ids=["card alone", "on a table"])
@pytest.mark.parametrize("shading", ["solid", "outlined", "striped"])
def test_a_printed_symbol_is_whole_and_its_card_is_not_an_object(shading, table):
    image, symbol = plain(table), BALL.mask()
    image[70:410, 200:440] = 240
    image[symbol & ~masks.shrunk(symbol, 4)] = GREEN
    step = {"solid": 1, "striped": 6, "outlined": 1000}[shading]
    image[:, ::step][symbol[:, ::step]] = GREEN
    assert_finds(image, symbol)


def test_a_tight_crop_is_its_object():
    assert_finds(draw([BALL])[172:308, 252:388], BALL.mask()[172:308, 252:388])


def test_twelve_megapixels_give_boxes_in_their_own_pixels():
    (region,) = find_objects(cv2.resize(draw([BALL]), (4000, 3000)))
    assert masks.overlap(region.box, [6.25 * edge for edge in BALL.box]) > 0.95


def test_rendered_solids_are_whole_and_have_no_shadows():
    table = Table(1)
    for shown in [table.next(shape="star") for _ in range(8)] + [table.next() for _ in range(8)]:
        assert_finds(shown.image, shown.mask)


def test_regions_lie_within_any_image():
    random, found = np.random.default_rng(0), 0
    for _ in range(80):
        blocks = random.integers(0, 256, (*random.integers(1, 9, 2), 3), np.uint8)
        framed = np.pad(blocks, ((1, 1), (1, 1), (0, 0)))
        image = cv2.resize(framed, random.integers(1, 260, 2).tolist(), interpolation=0)
        for region in find_objects(image):
            assert region.mask.shape == image[masks.window(region.box)].shape[:2]
            assert min(region.box) >= 0 and region.mask.any()
            found += 1
    assert found > 40


def test_real_objects_match_their_masks(data):
    with (data / "eth80" / "labels.csv").open() as file:
        rows = list(csv.DictReader(file))[::17]
    fits = [
        fit(
            find_objects(read_photo(data / "eth80" / row["file"]))[0],
            read_photo(data / "eth80" / row["mask"])[..., 0] > 127,
        )
        for row in rows
    ]
    assert np.mean(fits) > 0.92


def test_a_photo_is_settled_and_can_be_attended_to(perception):
    small = Thing(BLUE, 100, 100, 30)
    scene = perception.photo(draw([small, BALL]), "photo")
    assert (scene.still, scene.showing, scene.topic) == (True, "photo", scene.objects[0].id)
    assert masks.overlap(scene.objects[0].box, BALL.box) > 0.95 and scene.objects[1].view
    attended = perception.attend(small.box)
    assert attended.topic == scene.objects[1].id and attended.showing != "photo"
    assert perception.attend((500, 400, 900, 900)).objects[-1].box == (500, 400, 640, 480)
    with pytest.raises(Refusal, match="no pixels"):
        perception.attend((700, 0, 800, 10))
    assert len(perception.photo(draw([small, BALL]), "next", only_topic=True).objects) == 1
    assert perception.photo(plain(), "empty").topic is None


def test_a_grey_camera_gives_a_colourless_view(perception):
    png = cv2.imencode(".png", cv2.cvtColor(draw([BALL]), cv2.COLOR_BGR2GRAY))[1].tobytes()
    assert perception.photo(decode_frame(png), "grey").objects[0].view.colourless


def test_annotation_marks_the_topic_and_its_words_on_a_copy():
    beliefs = {"colour": Belief((Guess("rosé", 0.9),), fits=True)}
    scene = Scene((SceneObject("a", (100, 100, 200, 200), beliefs=beliefs),), topic="a")
    image = plain()
    drawn = annotate(image, scene)
    assert (image == plain()).all() and (drawn[210:] == image[210:]).all()
    assert drawn[200, 150, 1] > 2 * int(drawn[200, 150, 2]) and drawn[80:96, 100:160].min() == 0


def test_the_end_of_a_slanting_arm_is_not_an_object():
    assert not find_objects(cv2.line(plain(), (640, 0), (420, 200), (90, 90, 90), 50))
