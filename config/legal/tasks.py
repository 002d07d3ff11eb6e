"""The deletions that the privacy page promises, and that no other part of the site makes."""

from datetime import timedelta

from celery import shared_task
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts import guests
from accounts.models import Block, Follow, User
from accounts.notifications.delivery.models import Device, GatheredMail
from accounts.notifications.models import Choice

ADMIN_LOG_KEPT_FOR = timedelta(days=730)


@shared_task
def forget_what_is_not_needed() -> None:
    now = timezone.now()
    LogEntry.objects.filter(action_time__lt=now - ADMIN_LOG_KEPT_FOR).delete()
    # These guests' rows stay for a report or for someone else's history, which need only the name.
    gone = User.objects.filter(is_guest=True, is_active=False, last_login__lt=now - guests.KEPT_FOR)
    for model in (Device, GatheredMail, Choice):
        model._default_manager.filter(user__in=gone).delete()
    Block.objects.filter(blocker__in=gone).delete()
    Follow.objects.filter(follower__in=gone).delete()
    blank = dict.fromkeys(["language", "time_zone", "browser_language", "browser_time_zone"], "")
    gone.exclude(**blank).update(**blank)
