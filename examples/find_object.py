"""Ask the robot where something is: python3 find_object.py the red cube"""

import sys

import rclpy
from show_and_tell.srv import Find

PATIENCE = 10.0  # Seconds. A node can die between a request and its answer.

rclpy.init()
node = rclpy.create_node("find_object")
client = node.create_client(Find, "find")
if not client.wait_for_service(PATIENCE):
    sys.exit("There is no find service. Is concept_learner running?")
phrase = " ".join(rclpy.utilities.remove_ros_args()[1:])
future = client.call_async(Find.Request(phrase=phrase, least_confidence=0.7))
rclpy.spin_until_future_complete(node, future, timeout_sec=PATIENCE)
if not future.done():
    sys.exit("The find service did not answer.")
answer = future.result()
if answer.status != answer.FOUND:
    sys.exit(f"Do not pick: {answer.status} {answer.reason}")
thing = answer.matches[0].object
print(f"Found at {thing.box.tolist()}", thing.position if thing.has_position else "(no depth)")
if thing.has_oriented_box:
    print(f"Its box in {answer.header.frame_id}:", thing.oriented_box)
rclpy.shutdown()
