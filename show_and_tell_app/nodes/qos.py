"""The quality of service of each kind of topic."""

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

EVENTS = QoSProfile(depth=100)
"""Each message matters, but only to those who are listening at the time."""
SCENES = QoSProfile(depth=30)
"""A stream, which is reliable because a photo or a new view appears in it only once."""
TURNS = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
"""A tutor or a page that joins late can ask for the recent ones."""
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
NEWEST = QoSProfile(depth=1)
NEWEST_BEST_EFFORT = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
REQUESTS = QoSProfile(depth=1000)
"""For a service. The default queue of 10 drops the rest of a burst of calls, unanswered."""
