"""Tells the sides of a league's tables what is asked of them, and its organisers of disputes.

An act says what it asks. What any change moves or makes void is found by comparing the tables before and
after it, so an undo is told like any other.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.notifications.inbox import News, notify, notify_each, remove
from accounts.notifications.models import Notification
from common.types import Json
from tournaments.models import Arrangement, Entrant, Member, Place, ResultReport, Table, Tournament
from tournaments.news.subjects import Subject, standing

#: Or halfway through a matchday that is shorter than twice this.
BEFORE_THE_DEADLINE = timedelta(days=2)
BEFORE_THE_TIME = timedelta(hours=2)

_UNDER_WAY = (Tournament.Status.RUNNING, Tournament.Status.PAUSED)


class Topic(StrEnum):
    """What a table's notifications are about. A user has at most one unread for each."""

    TIME = auto()
    OFFER = auto()
    RESULT = auto()
    DISPUTE = auto()
    REMINDER = auto()

    def of(self, tournament_id: str, table_id: int) -> str:
        return f"tournament:{tournament_id}:{table_id}:{self}"


def time_proposed(tournament: Tournament, table: Table, *, to: int, at: datetime) -> None:
    _drop(tournament, [table.pk], Topic.TIME)
    _tell(tournament, table, _users(to), "league_time", Topic.TIME, {"proposed": at.timestamp()}, due_at=at)


def time_agreed(tournament: Tournament, table: Table, by: User | None) -> None:
    assert table.agreed_at
    _drop(tournament, [table.pk], Topic.TIME)
    users = [user for user in _users(*_sides(table)) if not (by and by.pk == user)]
    facts = {"agreed": table.agreed_at.timestamp()}
    _tell(tournament, table, users, "league_time", Topic.TIME, facts, due_at=table.agreed_at)


def time_declined(tournament: Tournament, table: Table, *, to: int | None, at: datetime) -> None:
    _drop(tournament, [table.pk], Topic.TIME)
    if to:
        _tell(
            tournament, table, _users(to), "league_time", Topic.TIME, {"declined": at.timestamp()}, due_at=at
        )


def offered(tournament: Tournament, table: Table, *, to: int, until: datetime | None) -> None:
    """Only an offer to play live has an end."""
    _drop(tournament, [table.pk], Topic.OFFER)
    facts = {"until": until and until.timestamp()}
    _tell(tournament, table, _users(to), "league_offer", Topic.OFFER, facts, due_at=until)


def offer_declined(tournament: Tournament, table: Table, *, to: int | None) -> None:
    _drop(tournament, [table.pk], Topic.OFFER)
    if to:
        _tell(tournament, table, _users(to), "league_offer", Topic.OFFER, {"declined": True})


def match_opened(tournament: Tournament, table: Table) -> None:
    _drop(tournament, [table.pk], Topic.TIME, Topic.OFFER, Topic.REMINDER)


def reported(
    tournament: Tournament, table: Table, *, to: int, outcome: Json, stands_at: datetime | None
) -> None:
    _drop(tournament, [table.pk], *Topic)
    sides = _sides(table)
    order = [sides.index(to), 1 - sides.index(to)]
    facts = {
        # The reader's side first.
        "places": [outcome["places"][side] for side in order],
        "scores": outcome["scores"] and [outcome["scores"][side] for side in order],
        "absent": [sides[side] in outcome["absent"] for side in order],
        "stands": stands_at and stands_at.timestamp(),
    }
    _tell(tournament, table, _users(to), "league_report", Topic.RESULT, facts, due_at=stands_at)


def report_taken_back(tournament: Tournament, table: Table) -> None:
    _drop(tournament, [table.pk], Topic.RESULT, Topic.DISPUTE)


def disputed(tournament: Tournament, table: Table, *, to: int) -> None:
    _drop(tournament, [table.pk], *Topic)
    _tell(tournament, table, _users(to), "league_report", Topic.RESULT, {"disputed": True})
    notify(
        [tournament.organiser_id, *tournament.co_organisers.values_list("pk", flat=True)],
        "league_dispute",
        about=Topic.DISPUTE.of(tournament.pk, table.pk),
        url=reverse("tournaments:desk", args=[tournament.pk]),
        facts={"tournament": tournament.name, "round": table.round.number},
    )


def remind(tournament: Tournament) -> list[datetime]:
    """Send the reminders that are due in a locked league. Gives the times of those to come."""
    now, later = timezone.now(), []
    for table in _still_to_play(tournament):
        sent = getattr(table, "arrangement", None) or Arrangement()
        if (deadline := table.deadline) and deadline > now and sent.reminded_of_deadline != deadline:
            span = deadline - (table.round.starts_at or table.round.drawn_at)
            due_at = deadline - min(BEFORE_THE_DEADLINE, span / 2)
            if table.agreed_at and now < table.agreed_at <= deadline:  # They have it in hand until then.
                due_at = max(due_at, table.agreed_at + BEFORE_THE_TIME)
            if due_at > now:
                later.append(due_at)
            else:
                _remind(tournament, table, "deadline", deadline)
        if (agreed_at := table.agreed_at) and agreed_at > now and sent.reminded_of_time != agreed_at:
            if agreed_at - BEFORE_THE_TIME > now:
                later.append(agreed_at - BEFORE_THE_TIME)
            else:
                _remind(tournament, table, "time", agreed_at)
    return later


def _still_to_play(tournament: Tournament) -> QuerySet[Table]:
    """Of those with someone to tell."""
    tables = Table.objects.filter(
        Exists(_seats().filter(table=OuterRef("pk"))),
        ~Exists(ResultReport.objects.filter(table=OuterRef("pk"))),
        round__tournament=tournament,
        decided_at=None,
        match=None,
    )
    return tables.select_related("round", "arrangement")


def _remind(tournament: Tournament, table: Table, of: str, at: datetime) -> None:
    Arrangement.objects.update_or_create(table=table, defaults={f"reminded_of_{of}": at})
    kind = "league_deadline" if of == "deadline" else "league_soon"
    _tell(tournament, table, _users(*_sides(table)), kind, Topic.REMINDER, {"at": at.timestamp()}, due_at=at)


class _Dates(NamedTuple):
    round: int
    starts_at: datetime | None
    deadline: datetime | None
    agreed_at: datetime | None


#: Of each table with no result: by its id, and the id of a user who plays there.
_Calendar = dict[tuple[int, int], _Dates]


@contextmanager
def following(tournament: Tournament, by: User | None) -> Iterator[None]:
    """Around a change to a locked league, in its transaction."""
    revision, known, before = tournament.revision, _tables(tournament), _calendar(tournament)
    yield
    if tournament.revision == revision:
        return
    tables, after = _tables(tournament), _calendar(tournament)
    _drop(tournament, [pk for pk, is_open in known.items() if is_open and not tables.get(pk)], *Topic)
    _drop_outdated(tournament, before, after, still_open={pk for pk, is_open in tables.items() if is_open})
    moved = {seat: dates for seat, dates in after.items() if seat in before and before[seat][:3] != dates[:3]}
    # A table that has lost its result is no news.
    drawn = {
        seat: dates for seat, dates in after.items() if seat not in before and known.get(seat[0]) is not False
    }
    _tell_of_dates(tournament, moved, by, moved=True)
    _tell_of_dates(tournament, drawn, by, moved=False)


def _tables(tournament: Tournament) -> dict[int, bool]:
    """Whether each is still to be played."""
    found = Table.objects.filter(round__tournament=tournament).order_by().values_list("pk", "decided_at")
    return {pk: decided_at is None and tournament.status in _UNDER_WAY for pk, decided_at in found}


def _calendar(tournament: Tournament) -> _Calendar:
    if tournament.status not in _UNDER_WAY:
        return {}
    seats = _seats().filter(round__tournament=tournament, table__isnull=False, table__decided_at=None)
    columns = (
        "round__number",
        "round__starts_at",
        "round__ends_at",
        "table__postponed_to",
        "table__agreed_at",
    )
    return {
        (table, user): _Dates(number, starts_at, postponed_to or ends_at, agreed_at)
        for table, user, number, starts_at, ends_at, postponed_to, agreed_at in seats.order_by().values_list(
            "table", "entrant__members__user", *columns
        )
        if user
    }


def _drop_outdated(tournament: Tournament, before: _Calendar, after: _Calendar, still_open: set[int]) -> None:
    for table, user in before:
        if table in still_open and (table, user) not in after:
            remove(_standing(tournament, [table], *set(Topic) - {Topic.DISPUTE}).filter(user=user))
    changed = [(seat[0], was, after[seat]) for seat, was in before.items() if after.get(seat, was) != was]
    _drop(tournament, {table for table, _was, _now in changed}, Topic.REMINDER)
    for table, was, now in changed:
        if was.agreed_at and was.agreed_at != now.agreed_at:
            remove(_standing(tournament, [table], Topic.TIME).filter(facts__agreed=was.agreed_at.timestamp()))
    of_dates = standing(tournament.pk, Subject.CALENDAR)
    void = [
        pk
        for pk, user, facts in of_dates.values_list("pk", "user", "facts")
        if (facts["at"], user) not in after
    ]
    if void:
        remove(of_dates.filter(pk__in=void))


def _tell_of_dates(tournament: Tournament, seats: _Calendar, by: User | None, *, moved: bool) -> None:
    """One notification each, about the first of their tables."""
    by_user: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for (table, user), dates in seats.items():
        if dates.deadline and not (by and by.pk == user):
            by_user[user].append((dates.round, table))
    news = []
    for user, theirs in by_user.items():
        number, table = min(theirs)
        deadline = seats[table, user].deadline
        assert deadline
        facts = {
            "tournament": tournament.name,
            "round": number,
            "at": table,
            "deadline": deadline.timestamp(),
        }
        facts |= {"moved": moved, "more": len(theirs) > 1}
        about, url = Subject.CALENDAR.of(tournament.pk), _page(tournament, table)
        news.append(News(user, about, url, facts, due_at=deadline))
    if news:
        notify_each("league_dates", news)


def _tell(
    tournament: Tournament,
    table: Table,
    users: Iterable[int],
    kind: str,
    topic: Topic,
    facts: Json,
    due_at: datetime | None = None,
) -> None:
    """It has no sender, since a block must not hide a report that will stand."""
    notify(
        users,
        kind,
        about=topic.of(tournament.pk, table.pk),
        url=_page(tournament, table.pk),
        facts={"tournament": tournament.name, "round": table.round.number, **facts},
        due_at=due_at,
    )


def _page(tournament: Tournament, table_id: int) -> str:
    return tournament.get_absolute_url()


def _drop(tournament: Tournament, table_ids: Collection[int], *topics: Topic) -> None:
    if table_ids:
        remove(_standing(tournament, table_ids, *topics))


def _standing(tournament: Tournament, table_ids: Collection[int], *topics: Topic) -> QuerySet[Notification]:
    return Notification.objects.filter(
        about__in=[each.of(tournament.pk, pk) for pk in table_ids for each in topics]
    )


def _seats() -> QuerySet[Place]:
    return Place.objects.filter(entrant__status=Entrant.Status.ENTERED, entrant__members__user__isnull=False)


def _sides(table: Table) -> list[int]:
    return [place.entrant_id for place in table.places.all()]


def _users(*entrant_ids: int) -> list[int]:
    members = Member.objects.filter(entrant__in=entrant_ids, user__isnull=False)
    return list(members.values_list("user", flat=True))
