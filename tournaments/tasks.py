from celery import shared_task
from django.utils import timezone

from common.background import enqueue
from tournaments.engine import advance as advancing
from tournaments.models import Tournament


@shared_task
def advance(tournament_id: str) -> None:
    advancing.advance(tournament_id)


@shared_task
def queue_due() -> None:
    """Each gets a task of its own, so one that fails is only tried again later, and stops no other."""
    now = timezone.now()
    due = Tournament.objects.filter(due_at__lte=now)
    for tournament_id in list(due.values_list("pk", flat=True)):
        if due.filter(pk=tournament_id).update(due_at=now + advancing.LOOK_AGAIN):
            enqueue(advance.name, tournament_id)
