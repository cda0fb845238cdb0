import unittest
from contextlib import closing

import launch_testing
from rcl_interfaces.srv import GetParameters
from show_and_tell import msg
from std_msgs.msg import Header

from show_and_tell_app.nodes import qos
from show_and_tell_app.nodes.conversions.images import image_to_msg
from show_and_tell_app.nodes.launching import SHARE
from show_and_tell_app.table import Table
from support.launching import describe
from support.ros import Camera, Graph


@launch_testing.parametrize(
    "profile, learner",
    [("robot", "default"), ("colour_2009", "prototypes"), ("dialogue_2017", "sgd")],
)
def generate_test_description(profile, learner):
    return describe(
        "robot",
        namespace=f"/{profile}",
        camera="/lens/image_raw",
        memory=":memory:",
        rectified="true",
        params_file=str(SHARE / "config" / f"{profile}.yaml"),
    )


class Robot(unittest.TestCase):
    def test_it_learns_from_the_camera_that_was_named(self, profile, learner):
        with closing(Graph(f"/{profile}")) as graph:
            vocabularies = graph.listen(msg.Vocabulary, "vocabulary", qos.LATCHED)
            Camera(graph, image_to_msg(Table(1).next().image, Header()), topic="/lens/image_raw")
            graph.turns.wait()
            graph.say("the colour is sako")
            vocabulary = vocabularies.wait(lambda vocabulary: vocabulary.words)
            rectified = graph.call(GetParameters, "perception/get_parameters", names=["rectified"])
        assert rectified.values[0].bool_value
        assert (vocabulary.words[0].word, vocabulary.learner) == ("sako", learner)


@launch_testing.post_shutdown_test()
class Exit(unittest.TestCase):
    def test_every_node_exits_0(self, proc_info):
        launch_testing.asserts.assertExitCodes(proc_info)
