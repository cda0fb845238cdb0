from colour_learner.vision.images.frame import Frame
from dialogue_manager.acts import Utterance
from show_and_tell_app.components.robot import Robot
from show_and_tell_app.components.settings import (
    THROWAWAY,
    DialogueSettings,
    LearnerSettings,
    PerceptionSettings,
)
from show_and_tell_app.table import Table


def test_the_scenes_topic_follows_the_robot_to_another_object():
    table = Table(2)
    things = [table.thing("red", "cube", (150, 300)), table.thing("blue", "ball", (480, 300))]
    image = table.picture(things).image
    with Robot(
        PerceptionSettings(), LearnerSettings(memory=THROWAWAY), DialogueSettings()
    ) as robot:
        for number in range(20):
            robot.see(Frame(image, number / 10))
        first = robot.learner.scene.topic
        turn = robot.hear_typed("the colour is sako. the shape is burchak.")
        assert "focus" in [act.act for act in turn.acts]
        second = robot.learner.scene.topic
        assert second not in (first, None)
        assert robot.hear_typed("the colour is suzili").object_id == second


def test_nothing_is_taught_once_the_frames_have_stopped():
    image, now = Table(2).next().image, 0.0
    settings = PerceptionSettings(), LearnerSettings(memory=THROWAWAY), DialogueSettings()
    with Robot(*settings, clock=lambda: now) as robot:
        for number in range(20):
            robot.see(Frame(image, number / 10))
        now = 2.5
        robot.tick()
        now = 6.0
        robot.hear_typed("the colour is sako")
        assert robot.learner.words() == ()
        robot.see(Frame(image, 2.1))
        robot.hear_typed("the colour is sako")
        assert [word.word for word in robot.learner.words()] == ["sako"]


def test_a_photo_stays_in_view_while_the_robot_asks_about_it():
    table, now = Table(2), 0.0
    photo, camera = table.next("red").image, Frame(table.next("blue").image, 0.0)
    settings = PerceptionSettings(), LearnerSettings(memory=THROWAWAY), DialogueSettings()
    with Robot(*settings, clock=lambda: now) as robot:
        shown = robot.show(photo).object_id
        now = 20.0
        assert robot.hear_typed("the colour is sako").text.endswith("?")
        now = 40.0
        robot.see(camera)
        assert robot.hear_typed("the shape is burchak").object_id == shown
        assert {word.word for word in robot.learner.words()} == {"sako", "burchak"}
        now = 51.0
        robot.see(camera)
        assert not robot.learner.scene.still


def test_an_object_that_was_just_taken_away_is_not_found():
    table = Table(2)
    setting = table.setting()
    empty, full = (table.picture(things, setting).image for things in ([], [table.thing()]))
    with Robot(
        PerceptionSettings(), LearnerSettings(memory=THROWAWAY), DialogueSettings()
    ) as robot:
        for number in range(30):
            robot.see(Frame(empty if number < 10 else full, number / 10))
        robot.hear_typed("the colour is sako")
        assert robot.learner.find("sako").status == "found"
        robot.see(Frame(empty, 3.0))
        assert robot.learner.find("sako").status == "absent"


def test_nothing_is_counted_once_the_frames_have_stopped():
    image, now = Table(2).next().image, 0.0
    settings = PerceptionSettings(), LearnerSettings(memory=THROWAWAY), DialogueSettings()
    with Robot(*settings, clock=lambda: now) as robot:
        for number in range(20):
            robot.see(Frame(image, number / 10))
        assert robot.hear_typed("how many things are there?").acts[0].word == "1"
        now = 3.0
        assert robot.hear_typed("how many things are there?").acts[0].act == "nothing_in_view"


def test_overheard_talk_is_not_logged(tmp_path):
    dialogue = DialogueSettings(log=str(tmp_path))
    with Robot(PerceptionSettings(), LearnerSettings(memory=THROWAWAY), dialogue) as robot:
        robot.show(Table(2).next().image)
        robot.hear(Utterance("1", "my new car is red", spoken=True, addressed=False))
        robot.hear_typed("the colour is sako")
    (log,) = tmp_path.iterdir()
    assert ("my new car" in log.read_text(), "sako" in log.read_text()) == (False, True)
