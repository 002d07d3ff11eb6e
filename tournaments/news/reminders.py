"""Reminds each entrant of the start. Their notification, read or not, is the sign that it has been done."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.notifications.inbox import notify
from common.queries import prepared
from tournaments.models import Entrant, Member, Tournament
from tournaments.news.subjects import Subject, standing

BEFORE_THE_START = timedelta(minutes=30)


def send_due() -> None:
    now = timezone.now()
    for (tournament_id,) in _starting(now, now + BEFORE_THE_START):
        if _unreminded(tournament_id).exists():
            _remind(tournament_id, now)


@transaction.atomic
def _remind(tournament_id: str, now: datetime) -> None:
    """Under its lock, since it may be getting another start, or be cancelled."""
    still_due = _open_between(now, now + BEFORE_THE_START).filter(pk=tournament_id)
    for tournament in still_due.select_for_update(no_key=True):
        notify(
            _unreminded(tournament_id).values_list("user", flat=True),
            "tournament_soon",
            about=Subject.START.of(tournament_id),
            url=tournament.get_absolute_url(),
            facts={
                "tournament": tournament.name,
                "start": tournament.starts_at.timestamp(),
                "check_in": tournament.check_in_minutes,
            },
            due_at=tournament.starts_at,
        )


def _unreminded(tournament_id: str) -> QuerySet[Member]:
    """The waiting list too where there is a check-in, which may free their places."""
    may_play = Q(entrant__status=Entrant.Status.ENTERED) | Q(
        entrant__status=Entrant.Status.WAITING, tournament__check_in_minutes__gt=0
    )
    members = Member.objects.filter(may_play, tournament=tournament_id, user__is_active=True)
    return members.exclude(user__in=standing(tournament_id, Subject.START).values("user"))


def _open_between(since: datetime, until: datetime) -> QuerySet[Tournament]:
    evenings = Tournament.objects.filter(over_weeks=False)  # Nobody has to be there for a league's start.
    return evenings.filter(status=Tournament.Status.OPEN, starts_at__gt=since, starts_at__lte=until)


@prepared
def _starting(since: datetime, until: datetime) -> QuerySet[Any, Any]:
    return _open_between(since, until).values_list("pk")
