"""The next event, which the lobby announces. A higher part says which, with `@source`."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple


class Event(NamedTuple):
    starts_at: datetime
    name: str
    url: str
    game: str
    online: bool
    is_under_way: bool


Finder = Callable[[], Event | None]

_sources: list[Finder] = []


def source(find: Finder) -> Finder:
    """Everybody sees what it finds."""
    _sources.append(find)
    return find


def next_event() -> Event | None:
    return min(filter(None, (find() for find in _sources)), default=None)
