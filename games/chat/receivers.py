"""What a user said and read, in the export and when the account is renamed or deleted."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Max, Value
from django.db.models.functions import Replace
from django.dispatch import receiver

from accounts.models import Report, User
from accounts.personal_data import deleting_account, exported
from accounts.renaming.changes import renamed
from games.chat.hearing import resend_log

ROOMS_TOLD = 20


@exported("chat")
def lines(user: User) -> Iterable[Mapping[str, Any]]:
    return user.chat_lines.order_by("pk").values("room", "phrase", "text", "said_at", "hidden").iterator()


@exported("chat_read")
def bookmarks(user: User) -> Iterable[Mapping[str, Any]]:
    return user.chat_bookmarks.order_by("pk").values("room", "line").iterator()


@receiver(renamed)
def show_new_name(user: User, **_: object) -> None:
    """In the last rooms where they spoke, which are the ones that anybody is likely to have open."""
    rooms = user.chat_lines.values_list("room").annotate(last=Max("pk")).order_by("-last")
    for room, _last in rooms[:ROOMS_TOLD]:
        resend_log(room)


@receiver(deleting_account)
def forget_lines(user: User, **_: object) -> None:
    user.chat_lines.all().delete()
    user.chat_bookmarks.all().delete()
    # A report about someone else quotes the whole table, and staff still need that.
    for speaker in (f" {name}: " for name in user.all_names):
        quoting = Report.objects.filter(evidence__contains=speaker)
        quoting.update(evidence=Replace("evidence", Value(speaker), Value(" ?: ")))
