from celery import shared_task
from django.db.models import Count, Q
from django.utils import timezone

from accounts.notifications.inbox import remove
from accounts.notifications.models import KEPT_FOR, MAX_KEPT, Notification

AT_A_TIME = 500


@shared_task
def forget_old_notifications() -> None:
    """Also any that was being written as its user was suspended or deleted."""
    rows = Notification.objects.all()
    stale = rows.filter(Q(created_at__lt=timezone.now() - KEPT_FOR) | Q(user__is_active=False))
    keys = list(stale.values_list("pk", flat=True))
    overfull = rows.values("user").annotate(kept=Count("*")).filter(kept__gt=MAX_KEPT)
    for user_id in overfull.values_list("user", flat=True):
        keys += rows.filter(user=user_id).order_by("-pk").values_list("pk", flat=True)[MAX_KEPT:]
    for start in range(0, len(keys), AT_A_TIME):
        remove(rows.filter(pk__in=keys[start : start + AT_A_TIME]))
