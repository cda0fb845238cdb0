"""The one error that is meant for a person to read."""


class Refusal(Exception):
    """A request that cannot be met. The message names the cause, and nothing has changed."""
