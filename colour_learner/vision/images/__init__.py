"""Decode camera frames and photos."""
