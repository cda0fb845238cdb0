import unittest

import launch_testing

from support.launching import describe


def generate_test_description():
    return describe("gazebo", gui="false", page="false", simulated="true", objects="3", tests="2")


class Lesson(unittest.TestCase):
    def test_the_tutor_teaches_from_the_camera(self, proc_output):
        proc_output.assertWaitFor("Tutor: the colour is", stream="stdout", timeout=120)
        proc_output.assertWaitFor("on 2 new objects", stream="stdout", timeout=120)


@launch_testing.post_shutdown_test()
class Exit(unittest.TestCase):
    def test_gazebo_ends_without_being_killed(self, proc_info):
        """A shell that has to be killed leaves Gazebo behind."""
        launch_testing.asserts.assertExitCodes(proc_info, [0, -2, 130], process="gazebo-")
