"""The ROS 2 nodes: each converts messages and calls a part."""
