"""Pixels to words. No ROS, no sentences."""

import os

# Some onnxruntime builds report usage to their makers, and the robot must stay offline.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
