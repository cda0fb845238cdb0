import unittest

import launch_testing

from support.launching import describe


def generate_test_description():
    return describe("headless", objects="10", tests="5")


class Lesson(unittest.TestCase):
    def test_it_prints_its_result(self, proc_output):
        proc_output.assertWaitFor("on 5 new objects", stream="stdout", timeout=120)
        proc_output.assertWaitFor("for a lesson of 10 objects", stream="stdout", timeout=10)

    def test_it_shuts_down_by_itself(self, proc_info):
        proc_info.assertWaitForStartup("perception", timeout=120)
        proc_info.assertWaitForShutdown("perception", timeout=120)


@launch_testing.post_shutdown_test()
class Exit(unittest.TestCase):
    def test_every_node_exits_0(self, proc_info):
        launch_testing.asserts.assertExitCodes(proc_info)
