"""Pixels to words. No ROS, no sentences."""
