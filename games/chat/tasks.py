from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from games.chat.models import DAYS_KEPT, Line


@shared_task
def forget_old_lines() -> None:
    Line.objects.filter(said_at__lt=timezone.now() - timedelta(days=DAYS_KEPT)).delete()
