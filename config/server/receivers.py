"""Logging out and a suspension end a user's feeds at once, and not at the next check."""

from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.moderation.suspension import suspending
from common.feeds import CALLERS, changed


@receiver(post_delete, sender=Session)
@receiver(suspending)
def check_the_open_pages(**_: object) -> None:
    changed(CALLERS)
