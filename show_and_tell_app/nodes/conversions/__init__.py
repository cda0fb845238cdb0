"""Pairs of functions between the plain values and their ROS messages."""
