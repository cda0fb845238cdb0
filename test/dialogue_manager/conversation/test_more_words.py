"""Several colours, traits and individuals, from the tutor's sentence to the robot's answer."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from colour_learner.values import FindStatus, Scene
from dialogue_manager.policies.registry import make_policy
from dialogue_manager.tutor.simulated import SimulatedTutor
from support.app import ROOT
from support.talking import Desk, Props, Quiet, brief, thing

ALL = ("colour", "shape", "trait", "individual")


@pytest.fixture
def desk():
    desk = Desk(Quiet(), ALL)
    desk.show("red cube", still=False)
    return desk


@pytest.mark.parametrize(
    ("turns", "words"),
    [
        (["a red and white can"], "red white can"),
        (["it's red", "it is also blue"], "red blue"),
        (["it's red", "and blue"], "red blue"),
        (["it's red and white", "it's white"], "red white"),
        (["it's red and white", "no, it's blue"], "blue"),
        (["it's red and white", "no, it's red"], "red"),
        (["it's red and white", "it's not white"], "red"),
        (["it has a blue lid", "it's red"], "red blue"),
        (["it's striped", "it's shiny"], "striped shiny"),
        (["it's striped", "no, it's spotted"], "spotted"),
        (["this is my mug", "no, it's Ana's mug"], "mug ana's_mug"),
        (["it's a mug", "it's called sako"], "mug sako"),
        (["it's blick", "it's a trait"], "blick"),
    ],
)
def test_what_adds_and_what_replaces(desk, turns, words):
    for text in turns:
        desk.say(text)
    assert desk.words().keys() == {word.replace("_", " ") for word in words.split()}


def test_it_says_back_and_answers_with_every_word(desk):
    text = desk.say("this is my striped red and white mug with a blue lid").text
    assert "your striped red and white mug with some blue" in text.lower()
    assert brief(desk.say("what colour is it?").acts).startswith(
        "inform colour red; inform colour white"
    )
    assert brief(desk.say("is it white?").acts).startswith("ack")
    assert brief(desk.say("is it striped?").acts) == "ack; inform trait striped"
    assert desk.say("whose is it?").text.endswith("your mug.")


def test_a_tutor_who_uses_none_of_it_is_asked_no_more():
    def lesson(attributes):
        desk, acts = Desk(make_policy("default", 0), attributes), []
        for seed, name in enumerate(["red cube", "blue ball", "red ball"] * 2):
            acts += desk.show(thing(name, seed=seed)).acts
            acts += desk.say(f"it's a {name}").acts + desk.say("what is it?").acts
        return acts

    assert lesson(ALL) == lesson(ALL[:2])


def test_each_tutors_mug_is_their_own(desk):
    desk.say("this is my mug", tutor="Ana")
    desk.show("blue cylinder", still=False)
    desk.say("this is my mug", tutor="Bob")
    assert desk.words() == {"mug": "shape", "ana's mug": "individual", "bob's mug": "individual"}
    assert desk.say("where is my mug?", tutor="Bob").acts[0].act == "point"
    assert desk.say("where is my mug?", tutor="Ana").acts[0].act != "point"


@pytest.mark.parametrize(
    ("phrase", "index"),
    [
        ("my mug", 0),
        ("my red mug", 0),
        ("the lab's mug", 1),
        ("sako", 2),
        ("the mug next to sako", 1),
        ("the white and red mug", 0),
        ("the mug with stripes", 1),
        ("the one made of wood", 2),
        ("the red mug that is not striped", 0),
    ],
)
def test_phrases_for_them(phrase, index):
    props = Props(
        "colour=red colour=white shape=mug trait=striped trait=wooden "
        "individual=my_mug individual=lab's_mug individual=sako"
    )
    looks = ("red white mug my_mug", "red mug striped lab's_mug", "white mug wooden sako")
    scene = Scene(
        tuple(props.place(look, x) for look, x in zip(looks, (50, 200, 230), strict=True))
    )
    finding = props.find(phrase, scene)
    assert (finding.status, finding.matches[0].object) == (FindStatus.FOUND, scene.objects[index])
    assert props.find("bob's mug", scene).unknown_words == ("bob's mug",)


def turn_over(desk, name):
    look = replace(desk.scene.objects[0], view=thing(name, seed=3).view)
    return desk.see(replace(desk.scene, objects=(look,)))


def test_the_other_sides_are_kept_while_it_is_turned(desk):
    desk.knows("green ball", individual="another")
    assert desk.say("this is my mug").acts[-1].act == "more_sides"
    assert desk.see(desk.scene) is None
    assert turn_over(desk, "blue cone").text == "I've got that side too."
    assert len(desk.learner.examples("individual", "my mug")) == 2
    desk.say("it's not my mug")
    assert "my mug" not in desk.words()


@pytest.mark.parametrize("end", ["next", 60])
def test_no_side_is_kept_once_the_showing_is_over(desk, end):
    desk.say("this is my mug")
    desk.say(end) if end == "next" else desk.wait(end)
    assert turn_over(desk, "blue cone") is None


@pytest.mark.parametrize("style", ["strict", "natural"])
def test_the_simulated_tutor_teaches_them(style):
    desk, tutor = Desk(None, ALL), SimulatedTutor(style)
    truth = {"colour": "red and white", "shape": "mug", "trait": "striped and shiny"}
    tutor.show(truth | {"individual": "my mug"})
    turn = desk.show("red cube")
    while reply := tutor.reply(turn.text):
        turn = desk.say(reply)
    assert desk.words().keys() == {"red", "white", "mug", "striped", "shiny", "my mug"}


FURTHER_ATTRIBUTE = """
import sys
from pathlib import Path
from colour_learner.attributes import ATTRIBUTES, Attribute
from colour_learner.vision import features

folder = Path(sys.argv[1])
(folder / "fill.py").write_text('''
import numpy as np
VERSION = 1
def load(models):
    return lambda patch: np.float32([10 * patch.mask.mean()])
''')
features.__path__.append(str(folder))
ATTRIBUTES["build"] = Attribute("fill")

from support.talking import Desk, Quiet, brief, thing

desk = Desk(Quiet(), ("colour", "shape", "build"))
said = [("red ball", "the build is stout"), ("blue star", "its build is spindly")]
said += [("blue ball", "this is a stout blue ball"), ("red star", "it's red and spindly")] * 3
for seed, (name, text) in enumerate(said):
    desk.show(thing(name, seed=seed))
    print(brief(desk.say(text).heard))
desk.show(thing("green ball", 0, seed=9), thing("green star", 100, seed=9))
for text in ("what build is this?", "which one is spindly?"):
    print(brief(desk.say(text).acts))
"""


def test_a_further_attribute_is_taught_in_ordinary_sentences(tmp_path):
    """In a process of its own, since the grammar is built from the table once."""
    command = [sys.executable, "-c", FURTHER_ATTRIBUTE, str(tmp_path)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join((str(ROOT), str(ROOT / "test")))}
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert run.stdout.splitlines()[:4] == [
        "inform build stout",
        "inform build spindly",
        "inform colour blue; inform shape ball; inform build stout",
        "inform colour red; inform build spindly",
    ], run.stderr
    assert run.stdout.splitlines()[-2:] == ["inform build stout", "point the one on the right"]
