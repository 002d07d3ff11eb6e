"""What a crowd met with, as its browsers saw it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple


class SentMove(NamedTuple):
    version: int
    seat: int
    due: float


@dataclass
class Experience:
    errors: Counter[str] = field(default_factory=Counter)
    #: Requests, 503s, sockets and their messages.
    traffic: Counter[str] = field(default_factory=Counter)
    #: By view, the seconds until a page and all its files had come, with any retries.
    pages: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    #: For each move, the seconds from when it was due until the other seat heard of it.
    delays: list[float] = field(default_factory=list)
    #: By match: the move that the other seat has yet to hear of,
    unheard: dict[str, SentMove] = field(default_factory=dict)
    #: how many moves were sent and not refused,
    moves: Counter[str] = field(default_factory=Counter)
    #: and the Unix time at which each seat first saw its cards.
    dealt: defaultdict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))

    @property
    def misses(self) -> list[str]:
        return [f"{error} ({count})" for error, count in self.errors.most_common() if count]
