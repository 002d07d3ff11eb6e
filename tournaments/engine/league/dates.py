"""When a league's matchdays fall, from a first date, a rhythm and the holidays. It stores nothing."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, pairwise
from typing import NamedTuple

from tournaments.models import Tournament


class Matchday(NamedTuple):
    starts_at: datetime
    #: The deadline, which is when the next one would start. So a holiday gives more time.
    ends_at: datetime


def matchdays(league: Tournament, first: datetime | None = None) -> Iterator[Matchday]:
    """Without end, from the league's start or from `first`. The `league` need not be stored."""
    return map(Matchday._make, pairwise(_starts(league, first or league.starts_at)))


def _starts(league: Tournament, first: datetime) -> Iterator[datetime]:
    """The first stands even in a holiday, since somebody chose it."""
    yield first
    # Days are added on the wall clock, so the time of day survives a change of the clocks.
    local = first.astimezone(league.zone)
    for days in count(league.rhythm_days, league.rhythm_days):
        start = local + timedelta(days=days)
        if not any(since <= start.date().isoformat() <= until for since, until in league.holidays):
            yield start.astimezone(UTC)
