"""Which tournament the lobby announces, or to an entrant of a league, which match."""

from datetime import timedelta
from itertools import permutations

from django.db.models import Prefetch, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from games.web.lobby.upcoming import Event, own_source, source
from tournaments.models import Place, Table, Tournament

#: One that its organiser never started, or never ended, stops being news.
NEWS_FOR = timedelta(hours=12)
#: A match is announced from this long before its matchday, or once its time is agreed.
AHEAD = timedelta(days=7)


@source
def next_tournament() -> Event | None:
    found = Tournament.objects.filter(
        private=False,
        status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING],
        starts_at__gt=timezone.now() - NEWS_FOR,
    )
    if (first := found.order_by("starts_at", "pk").first()) is None:
        return None
    is_under_way = first.status == Tournament.Status.RUNNING
    return Event(
        first.starts_at,
        first.name,
        first.get_absolute_url(),
        first.game,
        first.online,
        is_under_way,
        first.over_weeks,
    )


@own_source
def next_matches() -> dict[int, Event]:
    now = timezone.now()
    waiting = Table.objects.alias(due=Coalesce("postponed_to", "round__ends_at")).filter(
        Q(round__starts_at__lt=now + AHEAD) | Q(agreed_at__isnull=False),
        due__gt=now,
        round__tournament__in=Tournament.objects.filter(over_weeks=True, status=Tournament.Status.RUNNING),
        decided_at=None,
        match=None,  # The lobby lists those with the reader's own tables.
        reports=None,
        places__entrant__members__user__isnull=False,
    )
    seats = Prefetch(
        "places", Place.objects.select_related("entrant").prefetch_related("entrant__members__user")
    )
    soonest: dict[int, Event] = {}
    for table in waiting.distinct().select_related("round__tournament").prefetch_related(seats):
        for own, rival in permutations(place.entrant for place in table.places.all()):
            event = _match_against(str(rival), table)
            for user_id in filter(None, (member.user_id for member in own.members.all())):
                soonest[user_id] = min(event, soonest.get(user_id, event))
    return soonest


def _match_against(rival: str, table: Table) -> Event:
    agreed = table.agreed_at if table.agreed_at and table.agreed_at > timezone.now() - NEWS_FOR else None
    league, when = table.round.tournament, agreed or table.deadline
    assert when
    return Event(
        when,
        league.name,
        reverse("tournaments:fixture", args=[league.pk, table.pk]),
        league.game,
        online=False,
        is_under_way=True,
        is_league=True,
        rival=rival,
        is_deadline=not agreed,
    )
