"""When the machine's clock is set, whatever counts time from a stored moment moves with it.

`downtime` moves the matches, and the time to object to a league's report. A tournament's start is a date that
people agreed on, and stays. So do a league's dates.

A step counts from one second, and the first process to notice it shifts everything, heartbeats included.
"""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import Error
from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts.notifications.delivery.models import Delivery, Device, GatheredMail
from games.chat import speaking
from games.chat.models import Line
from games.matches.models import Match, Pace, Seat, Visit
from games.matches.models.locks import lock_matches
from games.matches.timing import downtime, system_clock
from games.web.matchmaking.models import Invitation, Lapse, Ticket, queue_lock
from games.web.profiles.models import Uncounted
from games.web.replay.models import Review
from tournaments.engine.stages import UNDER_WAY
from tournaments.models import Arrangement, Table, Tournament


def follow(**signal: object) -> None:
    """Before a request or a task, which may come sooner after a step than any heartbeat."""
    with suppress(Error):  # whatever needs the database will say so itself
        downtime.follow_clock()


@receiver(system_clock.stepped)
def move_waits(by: timedelta, **signal: object) -> None:
    def move(rows: QuerySet[Any], *fields: str) -> None:
        rows.update(**{field: F(field) + by for field in fields})

    now = timezone.now()
    online = Tournament.objects.filter(online=True, status__in=[Tournament.Status.OPEN, *UNDER_WAY])
    timed = online | Tournament.objects.filter(over_weeks=True, status__in=UNDER_WAY)
    locked = list(timed.select_for_update().order_by("pk").values_list("pk", flat=True))
    timed.update(due_at=now)  # each works out its own again
    with_breaks = Table.objects.filter(round__tournament__in=locked, round__tournament__online=True)
    move(with_breaks, "decided_at")  # a break counts from the last
    move(Arrangement.objects.filter(table__round__tournament__in=locked), "offered_until")

    lock_matches(Match.objects.filter(pace=Pace.LIVE, due_at__isnull=False))
    move(Seat.objects.filter(match__status=Match.Status.STARTING, match__pace=Pace.LIVE), "ready_at")
    move(Visit.objects.all(), "seen_at")
    with queue_lock():
        move(Ticket.objects.all(), "joined_at", "seen_at", "took_bots_at")
        move(Invitation.objects.all(), "sent_at", "expires_at")
        move(Lapse.objects.all(), "at", "wait_until")

    counted_for = timedelta(seconds=max(seconds for _lines, seconds in speaking.LIMITS))
    move(Line.objects.filter(said_at__gt=now - by - counted_for), "said_at")
    move(Review.objects.filter(due_at__isnull=False), "due_at")
    move(Uncounted.objects.all(), "due_at")
    move(Delivery.objects.all(), "due_at")
    move(Device.objects.filter(paused_until__isnull=False), "paused_until")
    move(GatheredMail.objects.all(), "sent_at")
