from colour_learner.vision.frame import Frame
from show_and_tell_app.parts.robot import Robot
from show_and_tell_app.parts.settings import (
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
