"""How a send can fail. These are logged, so they name no user and no address."""

from datetime import timedelta


class TryLater(Exception):
    def __init__(self, reason: str, *, wait: timedelta = timedelta()) -> None:
        super().__init__(reason)
        #: As long as the other side asked for.
        self.wait = wait


class Undeliverable(Exception):
    """Another try would end in the same way."""
