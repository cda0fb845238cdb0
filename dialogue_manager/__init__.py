"""Sentences to acts and back. No ROS, no pixels."""
