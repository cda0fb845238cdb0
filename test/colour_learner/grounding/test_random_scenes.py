"""What holds of references in any scene."""

import re
from random import Random

import pytest

from colour_learner.values import FindStatus, Scene
from dialogue_manager.acts import Utterance
from dialogue_manager.conversation.referring import place_of
from support.talking import Props

COLOURS, NOUNS = ("red", "blue", "green"), ("cube", "ball")
KNOWN = " ".join([*(f"colour={w}" for w in COLOURS), *(f"shape={w}" for w in NOUNS)])
SEEDS = range(40)


def alternatives(text):
    return [each.strip() for each in re.split(r"[|\n]", text)]


def random_scene(seed, viewpoint="same"):
    """With each object's words. Half of the scenes are on a grid, where places tie."""
    random, props = Random(seed), Props(KNOWN, viewpoint)
    cells = [(x, y) for x in range(30, 620, 60) for y in range(30, 460, 60)]
    things, words = [], {}
    for x, y in random.sample(cells, random.choice([2, 3, 5, 8, 15, 40])):
        said = random.choice(COLOURS), random.choice(NOUNS)
        x, y = (value + seed % 2 * random.randint(-9, 9) for value in (x, y))
        things.append(props.place(" ".join(said), x, y, random.choice([20, 20, 40])))
        words[things[-1].id] = said
    return random, props, Scene(tuple(things), things[0].id, width=640, height=480), words


@pytest.mark.parametrize("viewpoint", ["same", "opposite"])
def test_the_robots_reference_to_each_object_finds_that_object(viewpoint):
    for seed in SEEDS:
        _, props, scene, _ = random_scene(seed, viewpoint)
        for thing in scene.objects:
            phrase = place_of(thing, props.resolver(scene))
            echoed = re.sub(r"\byou\b", "me", phrase.replace("your", "my"))
            finding = props.find(echoed, scene)
            assert (finding.status, finding.matches[0].object) == (FindStatus.FOUND, thing), phrase


def test_an_object_in_a_grid_is_named_by_its_row():
    props = Props(KNOWN)
    things = [props.place("red cube", x, y) for y in (50, 100, 150) for x in (50, 100, 150, 200)]
    scene = Scene(tuple(things))
    for index, phrase in (
        (2, "the second one from the right in the top row"),
        (4, "the one furthest to the left in the second row from the top"),
        (11, "the one furthest to the right in the bottom row"),
    ):
        assert place_of(things[index], props.resolver(scene)) == phrase
        assert [match.object for match in props.find(phrase, scene).matches] == [things[index]]


def test_found_never_contradicts_a_word():
    found = 0
    for seed in SEEDS:
        random, props, scene, words = random_scene(seed)
        for _ in range(25):
            colour, denied = random.sample(COLOURS, 2)
            noun, other = random.choice(NOUNS), random.choice(COLOURS)

            def alike(*said, things=scene.objects, words=words):
                return [thing for thing in things if set(said) <= set(words[thing.id])]

            def x(thing):
                return thing.box[0] + thing.box[2]

            kind, others = alike(colour, noun), alike(other)
            truths = {
                f"the {colour} {noun}": kind if len(kind) == 1 else [],
                f"the {noun} that is not {denied}": [
                    t for t in alike(noun) if t not in alike(denied)
                ],
                f"the leftmost {colour} {noun}": sorted(kind, key=x)[:1],
                f"the second {colour} {noun} from the right": sorted(kind, key=x)[-2:-1],
                f"the nearest {colour} {noun}": sorted(kind, key=lambda t: t.box[3])[-1:],
                f"the {colour} {noun} left of the {other} one": [
                    t for t in kind if any(x(t) < x(each) for each in others)
                ],
                f"the biggest {colour} {noun}": sorted(kind, key=lambda t: t.box[0] - t.box[2])[:1],
            }
            phrase = random.choice(list(truths))
            finding = props.find(phrase, scene)
            if finding.status is FindStatus.FOUND:
                found += 1
                assert finding.matches[0].object in truths[phrase], (seed, phrase)
    assert found > 200


def test_no_question_or_command_changes_the_memory():
    things = alternatives("""it | this one | the {c} {n} | the {n} on the left | a {c} one
        the {n} that is {c} | the one that is right next to the {n} | the {n} that is not {c}
        the teal gizmo | the other one""")
    frames = alternatives("""pick up {} | okay, now take {} please | is {} {c}? | is {} a {n}
        where is {} | what colour is {}? | put {} on the {c} {n} | why is {} {c}? | don't touch {}
        and {}? | there is a {c} {n} here. grab {}. it is {c} | show me {} or else it's a {n}
        are they all {c} | how many {n}s are {c} | which {n} is {c} | do you think {} is {c}?""")
    for seed in SEEDS:
        random, props, scene, _ = random_scene(seed)
        talk = props.conversation(scene)
        for _ in range(25):
            said = {"c": random.choice(COLOURS), "n": random.choice(NOUNS)}
            text = random.choice(frames).format(random.choice(things).format(**said), **said)
            turn = talk.hear(Utterance("", text), 1.0)
            assert not props.lessons, (text, turn)


def test_any_object_is_reached_by_yes_and_no():
    for seed in SEEDS:
        random, props, scene, _ = random_scene(seed)
        meant, talk = random.choice(scene.objects), props.conversation(scene)
        turn, asked = talk.hear(Utterance("", "pick up the thing"), 1.0), 0
        while not turn.command:
            asked += 1
            assert turn.acts[-1].act == "which" and asked <= len(scene.objects).bit_length() + 2
            answer = "yes" if meant.id in talk._pending.choice.offered else "no"
            turn = talk.hear(Utterance("", answer), 1.0)
        assert turn.command.match.object is meant
