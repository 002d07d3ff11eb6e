"""All that chat knows of the table where it happens."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Room:
    key: str
    page: str
    """Where staff can see what a report is about."""
    seats: Mapping[int, int]
    """The seat of each person who plays, by user id."""
    over: bool
    phrases_only: bool
    private: bool = False
    friends: frozenset[int] = frozenset()
    """The players who came by one another's links."""

    @property
    def kept_from_spectators(self) -> set[int]:
        """Who must not hear the spectators, who might coach them."""
        return set() if self.over else set(self.seats)
