"""The errors that are meant for a person to read."""


class Refusal(Exception):
    """A request that cannot be met. The message names the cause, and nothing has changed."""


class Unconfirmed(Refusal):
    """A change that was sent but not answered in time. It may or may not have been made."""
