"""Measure a sample: colour, shape, PHOW and the embedding."""
