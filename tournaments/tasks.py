import time
from datetime import datetime
from typing import Any

from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from common.background import enqueue
from common.queries import prepared
from tournaments.apps import SECONDS_BETWEEN_TICKS
from tournaments.engine import advance as advancing
from tournaments.engine import journal
from tournaments.entry import recurrence
from tournaments.models import Tournament
from tournaments.news import reminders


@shared_task
def advance(tournament_id: str) -> None:
    """A round opens in steps that can't each wait for a tick, so this takes those due before the next."""
    stop_at = time.monotonic() + SECONDS_BETWEEN_TICKS
    while due_at := advancing.advance(tournament_id):
        pause = max((due_at - timezone.now()).total_seconds(), 0)
        if time.monotonic() + pause > stop_at:
            return
        time.sleep(pause)


@shared_task
def queue_due() -> None:
    """Each gets a task of its own, so one that fails is only tried again later, and stops no other."""
    now = timezone.now()
    for (tournament_id,) in _due(now):
        still_due = Tournament.objects.filter(pk=tournament_id, due_at__lte=now)
        if still_due.update(due_at=now + advancing.LOOK_AGAIN):
            enqueue(advance.name, tournament_id)


@shared_task
def remind_entrants() -> None:
    reminders.send_due()


@shared_task
def queue_recurrences() -> None:
    for tournament_id in recurrence.due().values_list("pk", flat=True):
        enqueue(publish_next.name, tournament_id)


@shared_task
def publish_next(tournament_id: str) -> None:
    recurrence.publish_next(tournament_id)


@shared_task
def forget_old_journals() -> None:
    journal.forget_old()


@prepared
def _due(moment: datetime) -> QuerySet[Any, Any]:
    return Tournament.objects.filter(due_at__lte=moment).values_list("pk")
