"""The nodes' entry points. Each exits 0 on SIGINT or SIGTERM, even while it is starting."""

import signal
import sys
import traceback
from contextlib import closing
from functools import partial
from importlib import import_module

from colour_learner.errors import Refusal
from show_and_tell_app.nodes.exit_timer import exit_within
from show_and_tell_app.process import limit_blas_threads

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Python handles a signal only between waits.
_LONGEST_WAIT = 0.1
_LEAVING_SECONDS = 3
"""How long shutdown may take before the process is ended by force."""


def run(module: str, class_name: str, reads_camera: bool = False) -> int:
    """Spin one node until it finishes or is signalled, and return the exit status."""
    # Signals are only noted, so that a callback that is storing a lesson finishes.
    signals: list[int] = []
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda received, _: signals.append(received))
    limit_blas_threads()

    import rclpy
    from rclpy.executors import SingleThreadedExecutor
    from rclpy.logging import get_logger
    from rclpy.signals import SignalHandlerOptions

    if reads_camera:
        from show_and_tell_app.nodes.large_frames import receive_large_frames

        receive_large_frames()
    try:
        rclpy.init(args=sys.argv, signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        print(f"{module}: bad arguments: {error}", file=sys.stderr)
        return 2
    executor, node, status = SingleThreadedExecutor(), None, 1
    try:
        node = getattr(import_module(f"{__package__}.{module}"), class_name)()
        executor.add_node(node)
        with closing(node):
            while not signals and not node.finished:
                executor.spin_once(_LONGEST_WAIT)
        status = 0
    except Refusal as error:
        get_logger(module).fatal(str(error))
    except Exception:
        traceback.print_exc()
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    exit_within(_LEAVING_SECONDS, status)
    executor.shutdown()
    if node:
        node.destroy_node()
    rclpy.shutdown()
    return status


concept_learner = partial(run, "concept_learner", "ConceptLearnerNode")
console = partial(run, "console", "ConsoleNode")
dialogue_policy = partial(run, "dialogue_policy", "DialoguePolicyNode")
gazebo_tutor = partial(run, "gazebo_tutor", "GazeboTutorNode")
page = partial(run, "page", "PageNode")
perception = partial(run, "perception", "PerceptionNode", reads_camera=True)
simulated_tutor = partial(run, "simulated_tutor", "SimulatedTutorNode")
speech_in = partial(run, "speech_in", "SpeechInNode")
speech_out = partial(run, "speech_out", "SpeechOutNode")
