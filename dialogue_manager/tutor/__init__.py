"""The simulated tutor."""
