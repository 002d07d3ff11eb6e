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
    is_league: bool = False
    #: Of a reader's own match in a league. Unless its time is agreed, `starts_at` is its deadline.
    rival: str = ""
    is_deadline: bool = False


Finder = Callable[[], Event | None]
OwnFinder = Callable[[], dict[int, Event]]

_sources: list[Finder] = []
_own_sources: list[OwnFinder] = []


def source(find: Finder) -> Finder:
    """Everybody sees what it finds."""
    _sources.append(find)
    return find


def next_event() -> Event | None:
    return min(filter(None, (find() for find in _sources)), default=None)


def own_source(find: OwnFinder) -> OwnFinder:
    """It finds users' own events, by user. Each sees theirs, unless everybody's comes first."""
    _own_sources.append(find)
    return find


def own_events() -> dict[int, Event]:
    return {user_id: event for find in _own_sources for user_id, event in find().items()}
