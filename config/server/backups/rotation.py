"""Which automatic backups are deleted. The newest never is, nor is any other file."""

import shutil
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from config.server.backups import folder

#: The first of each day is kept for so long, and the first of each week for `settings.BACKUP_DAYS`.
DAILY_FOR = timedelta(days=7)


def rotate() -> None:
    days, weeks = set(), set()
    for backup in _deletable():
        age, day = timezone.now() - backup.made_at, timezone.localdate(backup.made_at)
        week = day.isocalendar()[:2]
        if day not in days and (
            age < DAILY_FOR or (week not in weeks and age < timedelta(days=settings.BACKUP_DAYS))
        ):
            days.add(day)
            weeks.add(week)
        else:
            backup.path.unlink(missing_ok=True)


def make_room(needed: int) -> None:
    """From the oldest on, and only if that would be enough."""
    lacking, backups = needed - shutil.disk_usage(folder.path()).free, _deletable()
    if lacking <= sum(backup.size for backup in backups):
        for backup in backups:
            if lacking > 0:
                backup.path.unlink(missing_ok=True)
                lacking -= backup.size


def _deletable() -> list[folder.Saved]:
    """The oldest first. One that a wrong clock dated in the future doesn't pass for the newest."""
    past = [backup for backup in folder.saved() if backup.is_automatic and not backup.is_in_the_future]
    return past[:0:-1]
