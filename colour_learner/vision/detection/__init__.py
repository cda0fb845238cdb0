"""Detectors: from a frame to the masks of its objects."""
