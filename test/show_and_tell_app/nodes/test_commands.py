"""Commands for an arm, and talk about a scene, between real nodes."""

import pytest
from show_and_tell import msg, srv

from colour_learner.values import Match, SceneObject
from dialogue_manager.acts import Command, Verb
from show_and_tell_app.nodes.conversions.geometry import pose_to_msg
from show_and_tell_app.nodes.conversions.images import image_to_msg
from show_and_tell_app.nodes.conversions.scenes import header_to_msg
from show_and_tell_app.nodes.remote_knowledge import RemoteKnowledge
from show_and_tell_app.table import Table
from support.ros import Camera


def test_a_command_reaches_the_arm(graph):
    header = header_to_msg(5 * 10**9, "lens")
    graph.start_robot()
    commands = graph.listen(msg.Command, "command")
    Camera(graph, image_to_msg(Table(1).next("red", "cube", place=(150, 300)).image, header))
    scenes, shown = graph.listen(msg.Scene, "scene"), graph.turns.wait()

    def say(text):
        """After a stall of the busy machine the robot is rightly blind until the next scene."""
        scenes.next()
        return graph.say(text)

    say("this is a red cube")
    assert say("how many cubes are there?").acts[0].word == "1"
    assert say("pick up the cube on my right").acts[0].act == "absent"
    say("don't pick up the cube")

    graph.set_parameter("concept_learner", "viewpoint", "opposite")
    scenes.next()
    assert graph.call(srv.Find, "find", phrase="the cube on my right").status == "found"
    say("what is this?")  # Its answer brings the dialogue the new viewpoint.
    turn = say("bring me the cube on my right")
    assert turn.acts[-1].act == "command", turn.text
    graph.say("stop")
    commands.wait(lambda command: command.verb == msg.Command.STOP)
    brought, _ = commands.items
    assert (brought.verb, brought.destination, brought.header) == ("bring", "to me", header)
    assert brought.match.object.id == shown.object_id

    unread = graph.call(srv.Find, "find", phrase="the cube unless it rains")
    assert (unread.status, unread.reason) == ("not_understood", 'could not read "unless it rains"')


def test_a_command_that_cannot_be_put_in_the_target_frame_is_not_sent(graph):
    graph.start_robot(target_frame="moon")
    commands = graph.listen(msg.Command, "command")
    Camera(graph, image_to_msg(Table(1).next().image, header_to_msg(5 * 10**9, "lens")))
    graph.turns.wait()
    graph.listen(msg.Scene, "scene").wait()
    turn = graph.say("pick it up")
    assert "'moon'" in turn.error and turn.acts[-1].act == "refuse"
    graph.say("stop")
    assert commands.wait().verb == msg.Command.STOP


def test_a_commands_objects_are_moved_to_the_target_frame(graph):
    half_turn_about_z = pose_to_msg((1, 0, 0), (0, 0, 1, 0))
    answer = srv.ToTargetFrame.Response(frame_id="base", pose=half_turn_about_z)
    graph.node.create_service(srv.ToTargetFrame, "to_target_frame", lambda *_: answer)
    cube, bowl = (
        Match(SceneObject("a", (0, 0, 9, 9), position=(x, 0.2, 0.5)), 1) for x in (0.1, 0.3)
    )
    seen = Command(Verb.PUT, cube, "in the bowl", bowl, 7, "lens")
    moved = RemoteKnowledge(graph.node).to_target_frame(seen)
    assert (moved.frame_id, moved.stamp_ns) == ("base", 7)
    assert moved.match.object.position == pytest.approx((0.9, -0.2, 0.5))
    assert moved.landmark.object.position == pytest.approx((0.7, -0.2, 0.5))
