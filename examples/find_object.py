"""Ask the robot where something is: python3 find_object.py the red cube"""

import sys

import rclpy
from show_and_tell.srv import Find

rclpy.init()
node = rclpy.create_node("find_object")
client = node.create_client(Find, "find")
client.wait_for_service()
phrase = " ".join(rclpy.utilities.remove_ros_args()[1:])
future = client.call_async(Find.Request(phrase=phrase, least_confidence=0.7))
rclpy.spin_until_future_complete(node, future)
answer = future.result()
if answer.status != answer.FOUND:
    sys.exit(f"Not safe to pick: {answer.status}")
thing = answer.matches[0].object
print(f"Found at {thing.box.tolist()}", thing.position if thing.has_position else "(no depth)")
rclpy.shutdown()
