"""What a tournament's notifications are about. An entrant has at most one unread for each subject."""

from enum import StrEnum, auto

from django.db.models import QuerySet

from accounts.notifications.models import Notification


class Subject(StrEnum):
    START = auto()
    TERMS = auto()
    RECURRENCE = auto()
    CANCELLATION = auto()
    PLACE = auto()
    TABLE = auto()
    CALENDAR = auto()

    def of(self, tournament_id: str) -> str:
        return f"tournament:{tournament_id}:{self}"


def standing(tournament_id: str, *subjects: Subject) -> QuerySet[Notification]:
    """Those in anybody's inbox, read or not."""
    return Notification.objects.filter(about__in=[each.of(tournament_id) for each in subjects])
