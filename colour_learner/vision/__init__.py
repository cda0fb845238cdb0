"""Decode frames, find and track objects, and measure them."""
