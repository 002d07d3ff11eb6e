"""The growing wait before the next ranked match, for whoever leaves a live one or never gets ready."""

from collections.abc import Collection
from datetime import datetime, timedelta
from math import ceil
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from common.queries import prepared
from games.matches.models import Match
from games.matches.timing.deadlines import READY_WAIT
from games.web.matchmaking.models import Lapse

WAIT_MINUTES = (1, 5, 15, 30, 60)
REMEMBERED_FOR = timedelta(hours=24)
#: A table that is called off sooner has not given its players the time to arrive.
TIME_TO_ARRIVE = timedelta(seconds=20)


def note_penalties(match: Match) -> None:
    if not (match.ranked and match.is_live):
        return
    assert match.finished_at
    if match.status == Match.Status.FINISHED:
        kind, seats = Lapse.Kind.LEFT, [seat for seat in match.seated if seat.left]
    elif _is_a_no_show(match) and _was_kept_waiting(match, match.finished_at):
        kind, seats = Lapse.Kind.NOT_READY, [seat for seat in match.seated if not seat.ready]
    else:
        return
    for seat in seats:
        if seat.user and not seat.user.is_deleted:
            wait = timedelta(minutes=_next_wait(seat.user.pk, match.finished_at))
            Lapse.objects.create(
                user=seat.user, kind=kind, at=match.finished_at, wait_until=match.finished_at + wait
            )


def _is_a_no_show(match: Match) -> bool:
    """Only the queue promises a rival who is there. A host may well be away, sending the link."""
    assert match.called_off
    from_the_queue = not (match.is_arranged or match.is_fixture)
    return from_the_queue and match.called_off["cause"] in (Match.Cause.NOT_READY, Match.Cause.LEFT)


def _was_kept_waiting(match: Match, now: datetime) -> bool:
    """The row is not saved yet, so it still has its deadline, which outages have moved on."""
    latest = now + READY_WAIT - TIME_TO_ARRIVE
    return Match.objects.filter(pk=match.pk, status=Match.Status.STARTING, due_at__lte=latest).exists()


def _next_wait(user_id: int, now: datetime) -> int:
    earlier = Lapse.objects.filter(user=user_id, at__gt=now - REMEMBERED_FOR).count()
    return WAIT_MINUTES[min(earlier, len(WAIT_MINUTES) - 1)]


class Wait(NamedTuple):
    """Why someone can't play ranked yet, and for how long."""

    kind: str
    minutes: int

    @property
    def explanation(self) -> str:
        if self.kind == Lapse.Kind.LEFT:
            cause = _("You left a ranked match before its end.")
        else:
            cause = _("A ranked match was called off because you didn't come to the table.")
        wait = ngettext(
            "You can play ranked again in %(minutes)s minute.",
            "You can play ranked again in %(minutes)s minutes.",
            self.minutes,
        )
        rule = _(
            "The wait grows each time this happens within 24 hours. Casual tables are still open to you."
        )
        return f"{cause} {wait % {'minutes': self.minutes}} {rule}"


@prepared
def _in_force(now: datetime) -> QuerySet[Any, Any]:
    lapses = Lapse.objects.filter(wait_until__gt=now).order_by("wait_until")
    return lapses.values_list("user", "kind", "wait_until")


def waits_of(user_ids: Collection[int]) -> dict[int, Wait]:
    """The longest of each user who has one."""
    now = timezone.now()
    return {
        user_id: Wait(kind, ceil((until - now) / timedelta(minutes=1)))
        for user_id, kind, until in _in_force(now)
        if user_id in user_ids
    }


def explain_wait(user: User) -> str:
    """Nothing, if this user can play ranked."""
    wait = waits_of({user.pk}).get(user.pk)
    return wait.explanation if wait else ""
