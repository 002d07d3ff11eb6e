"""Tells a league's entrants of new dates and results, and takes back what a change has made void.

It compares the tables before and after, whatever the act, so an undo is told like any other.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.notifications.inbox import News, notify_each, remove
from games.matches.models import Match
from tournaments.models import ResultReport, Table, Tournament
from tournaments.news.league import Topic, about, drop, naming, page_of, seats_of_users
from tournaments.news.subjects import Subject, standing

_UNDER_WAY = (Tournament.Status.RUNNING, Tournament.Status.PAUSED)


class _Table(NamedTuple):
    round: int
    slot: str
    starts_at: datetime | None
    deadline: datetime | None
    agreed_at: datetime | None
    is_reported: bool
    #: Otherwise nothing has been asked of its sides.
    is_arranged: bool


class _Calendar:
    def __init__(self, league: Tournament) -> None:
        self.closed: set[int] = set()
        #: Those still to be played, by id.
        self.tables: dict[int, _Table] = {}
        reported = Exists(ResultReport.objects.filter(table=OuterRef("pk"), entrant__isnull=False))
        found = Table.objects.filter(round__tournament=league).annotate(reported=reported).order_by()
        deadline = Coalesce("postponed_to", "round__ends_at")
        columns = ("round__number", "slot", "round__starts_at", deadline, "agreed_at", "reported")
        for pk, decided_at, arrangement, *facts in found.values_list(
            "pk", "decided_at", "arrangement", *columns
        ):
            if decided_at or league.status not in _UNDER_WAY:
                self.closed.add(pk)
            else:
                self.tables[pk] = _Table._make([*facts, bool(arrangement)])
        seats = seats_of_users().filter(round__tournament=league, table__decided_at=None).order_by()
        #: The ids of each of these tables, and of a user who plays there.
        self.seats: set[tuple[int, int]] = {
            (table, user)
            for table, user in seats.values_list("table", "entrant__members__user")
            if user and table in self.tables
        }


@contextmanager
def following(league: Tournament, by: User | None) -> Iterator[None]:
    """Around a change to a locked league, in its transaction."""
    revision, before = league.revision, _Calendar(league)
    yield
    if league.revision == revision:
        return
    after = _Calendar(league)
    _drop_what_is_void(league, before, after)
    if closed := before.tables.keys() & after.closed:
        _tell_of_results(league, closed, by)
    moved = {pk for pk, now in after.tables.items() if _dates(before.tables.get(pk, now)) != _dates(now)}
    _tell_of_dates(
        league, after, {seat for seat in after.seats & before.seats if seat[0] in moved}, by, moved=True
    )
    # A table that has lost its result is no news.
    drawn = {seat for seat in after.seats - before.seats if seat[0] not in before.closed}
    _tell_of_dates(league, after, drawn, by, moved=False)


def _dates(table: _Table) -> tuple[datetime | None, ...]:
    return table.starts_at, table.deadline


def _drop_what_is_void(league: Tournament, before: _Calendar, after: _Calendar) -> None:
    arranged = {pk: was for pk, was in before.tables.items() if was.is_arranged}
    drop(league, arranged.keys() - after.tables.keys(), *Topic)
    drop(league, before.closed - after.closed, Topic.RESULT)
    for pk in arranged.keys() & after.tables.keys():
        was, now = arranged[pk], after.tables[pk]
        if (was.deadline, was.agreed_at) != (now.deadline, now.agreed_at):
            drop(league, [pk], Topic.REMINDER)
        if was.agreed_at and was.agreed_at != now.agreed_at:
            remove(about(league, [pk], Topic.TIME).filter(facts__agreed=was.agreed_at.timestamp()))
        if was.is_reported and not now.is_reported:
            drop(league, [pk], Topic.RESULT, Topic.DISPUTE)
    if not (left := before.seats - after.seats):
        return
    for pk, user in left:
        if pk in arranged and pk in after.tables:
            remove(about(league, [pk], Topic.TIME, Topic.OFFER, Topic.REMINDER).filter(user=user))
    of_dates = standing(league.pk, Subject.CALENDAR)
    told = of_dates.values_list("pk", "facts", "user")
    remove(of_dates.filter(pk__in=[pk for pk, facts, user in told if (facts["at"], user) in left]))


def _tell_of_results(league: Tournament, table_ids: set[int], by: User | None) -> None:
    """Nobody needs telling of a match that they have played out online."""
    seats = seats_of_users().filter(table__in=table_ids, table__decided_at__isnull=False)
    seats = seats.exclude(table__match__status=Match.Status.FINISHED)
    news = [
        News(
            user,
            about=Topic.RESULT.of(league.pk, pk),
            url=page_of(league, pk),
            facts=naming(league, number, slot),
        )
        for pk, number, slot, user in seats.values_list(
            "table", "round__number", "table__slot", "entrant__members__user"
        )
        if user and not (by and by.pk == user)
    ]
    if news:
        notify_each("league_result", news)


def _tell_of_dates(
    league: Tournament, calendar: _Calendar, seats: set[tuple[int, int]], by: User | None, *, moved: bool
) -> None:
    """One notification each, about the first of their tables."""
    by_user: defaultdict[int, list[int]] = defaultdict(list)
    for pk, user in seats:
        if not (by and by.pk == user):
            by_user[user].append(pk)
    news = []
    for user, theirs in by_user.items():
        first = min(theirs, key=lambda pk: calendar.tables[pk].round)
        table = calendar.tables[first]
        if table.deadline:
            facts = naming(league, table.round, table.slot) | {"deadline": table.deadline.timestamp()}
            facts |= {"at": first, "moved": moved, "more": len(theirs) > 1}
            url = page_of(league, first)
            news.append(News(user, Subject.CALENDAR.of(league.pk), url, facts, due_at=table.deadline))
    if news:
        notify_each("league_dates", news)
