from datetime import timedelta

from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from games.web.matchmaking import notifications, penalties, slow_challenges, tables
from games.web.matchmaking.models import Invitation, Lapse, Ticket, queue_lock

#: Long enough for a page to outlast a restart. Meanwhile its ticket is neither counted nor paired.
PLACE_KEPT_FOR = timedelta(minutes=10)
#: From when it expires, or would have.
INVITATIONS_KEPT_FOR = timedelta(hours=24)


@shared_task
def seat_everyone() -> None:
    tables.seat_everyone()


@shared_task
def forget_the_past() -> None:
    now = timezone.now()
    with queue_lock():
        Ticket.objects.filter(seen_at__lt=now - PLACE_KEPT_FOR).delete()
    slow_challenges.close(Q(expires_at__lte=now))
    notifications.forget_expired()
    Invitation.objects.filter(expires_at__lt=now - INVITATIONS_KEPT_FOR).delete()
    Lapse.objects.filter(at__lt=now - penalties.REMEMBERED_FOR).delete()
