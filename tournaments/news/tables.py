"""Calls people to their tables, and takes back each call that is answered or void.

Every look at a tournament compares who is awaited with who has been called. So it costs the same for any
number of tables, and an arrival costs nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.notifications.inbox import News, notify_each, remove
from accounts.notifications.models import Notification
from accounts.presence import here_now
from common.queries import prepared
from games.matches.models import Match, Pace, Seat
from tournaments.models import Entrant, Place, Table, Tournament
from tournaments.news.subjects import Subject

#: An open page goes to its table by itself. Its user is called only if that has not happened in this time.
TIME_TO_FOLLOW = timedelta(seconds=4)

_UNDER_WAY = (Tournament.Status.RUNNING, Tournament.Status.PAUSED)


@contextmanager
def calling(tournament: Tournament, by: User | None) -> Iterator[None]:
    """Around a change to a locked tournament, in its transaction."""
    was_under_way = tournament.status in _UNDER_WAY
    has_matches = tournament.online or tournament.over_weeks
    drawn = set() if has_matches or not was_under_way else set(_table_ids(tournament.pk))
    yield
    if tournament.status not in _UNDER_WAY:
        if was_under_way:
            _keep_only(tournament, set())
    elif has_matches:
        _call_to_matches(tournament)
    else:
        # A table that lost its result is not news, nor is any of an event that is opened again.
        _call_in_person(tournament, by, known=drawn if was_under_way else set(_table_ids(tournament.pk)))


def _call_to_matches(tournament: Tournament) -> None:
    awaited = _awaited_online(tournament.pk)
    called = _keep_only(tournament, {(user, match_id) for user, match_id, *_rest in awaited})
    if not (uncalled := [row for row in awaited if row[0] not in called]):
        return
    here, lately = here_now(), timezone.now() - TIME_TO_FOLLOW
    calls = [
        News(
            user,
            about=Subject.TABLE.of(tournament.pk),
            url=Match(pk=match_id).get_absolute_url(),
            facts={
                "tournament": tournament.name,
                "round": number,
                "at": match_id,
                "league": tournament.over_weeks,
                "play_off": bool(slot),
            },
            match_id=match_id,
            due_at=due_at,
        )
        for user, match_id, number, slot, opened_at, due_at in uncalled
        if user not in here or opened_at < lately
    ]
    if calls:
        notify_each("table_ready", calls)


def _call_in_person(tournament: Tournament, by: User | None, *, known: set[tuple[int]]) -> None:
    awaited = _awaited_in_person(tournament.pk)
    _keep_only(tournament, {(user, table_id) for user, table_id, *_rest in awaited})
    calls = [
        News(
            user,
            about=Subject.TABLE.of(tournament.pk),
            url=tournament.get_absolute_url(),
            facts={"tournament": tournament.name, "round": number, "table": table, "at": table_id},
        )
        for user, table_id, number, table in awaited
        if (table_id,) not in known and not (by and by.pk == user)
    ]
    if calls:
        notify_each("table_ready", calls)


def _keep_only(tournament: Tournament, awaited: set[tuple[int, int | str]]) -> set[int]:
    """Of the calls, those of users to where they are awaited. Gives these users."""
    calls = _calls(Subject.TABLE.of(tournament.pk))
    if void := [pk for pk, user, facts in calls if (user, facts["at"]) not in awaited]:
        remove(Notification.objects.filter(pk__in=void))
    return {user for _pk, user, facts in calls if (user, facts["at"]) in awaited}


@prepared
def _calls(about: str) -> QuerySet[Any, Any]:
    return Notification.objects.filter(about=about).values_list("pk", "user", "facts")


@prepared
def _table_ids(tournament_id: str) -> QuerySet[Any, Any]:
    return Table.objects.filter(round__tournament=tournament_id).order_by().values_list("pk")


@prepared
def _awaited_online(tournament_id: str) -> QuerySet[Any, Any]:
    seats = Seat.objects.filter(
        match__tournament_table__round__tournament=tournament_id,
        match__status=Match.Status.STARTING,
        match__pace=Pace.LIVE,
        ready=False,
    )
    return seats.order_by().values_list(
        "user",
        "match",
        "match__tournament_table__round__number",
        "match__tournament_table__slot",
        "match__created_at",
        "match__due_at",
    )


@prepared
def _awaited_in_person(tournament_id: str) -> QuerySet[Any, Any]:
    places = Place.objects.filter(
        round__tournament=tournament_id,
        table__isnull=False,
        table__decided_at=None,
        absent=False,
        entrant__status=Entrant.Status.ENTERED,
        entrant__members__user__isnull=False,
    )
    return places.order_by().values_list("entrant__members__user", "table", "round__number", "table__number")
