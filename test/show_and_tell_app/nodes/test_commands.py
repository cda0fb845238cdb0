"""Commands for an arm, and talk about a scene, between real nodes."""

from show_and_tell import msg, srv

from show_and_tell_app.nodes.conversions.images import image_to_msg
from show_and_tell_app.nodes.conversions.scenes import header_to_msg
from show_and_tell_app.table import Table
from support.ros import Camera


def test_a_command_reaches_the_arm(graph):
    header = header_to_msg(5 * 10**9, "lens")
    graph.start_robot()
    commands = graph.listen(msg.Command, "command")
    Camera(graph, image_to_msg(Table(1).next("red", "cube", place=(150, 300)).image, header))
    shown = graph.turns.wait()
    graph.say("this is a red cube")
    assert graph.say("how many cubes are there?").acts[0].word == "1"
    assert graph.say("pick up the cube on my right").acts[0].act == "absent"
    graph.say("don't pick up the cube")

    graph.set_parameter("concept_learner", "viewpoint", "opposite")
    assert graph.call(srv.Find, "find", phrase="the cube on my right").status == "found"
    graph.say("what is this?")  # Its answer brings the dialogue the new viewpoint.
    turn = graph.say("bring me the cube on my right")
    assert turn.acts[-1].act == "command", turn.text
    graph.say("stop")
    commands.wait(lambda command: command.verb == msg.Command.STOP)
    brought, _ = commands.items
    assert (brought.verb, brought.destination, brought.header) == ("bring", "to me", header)
    assert brought.match.object.id == shown.object_id

    unread = graph.call(srv.Find, "find", phrase="the cube unless it rains")
    assert (unread.status, unread.reason) == ("not_understood", 'could not read "unless it rains"')
