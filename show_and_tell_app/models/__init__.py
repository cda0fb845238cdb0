"""Download and convert the pretrained models."""
