"""The show-and-tell command."""
