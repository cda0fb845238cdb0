"""One ROS-free handler for each node."""
