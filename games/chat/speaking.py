"""Who may say what, and how often."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.actions import Declined, one_at_a_time
from games.chat.hearing import wary_listeners
from games.chat.models import Line
from games.chat.room import Room

# Lines in so many seconds. They are counted in the database, so they hold across tabs, rooms and processes.
LIMITS = ((5, 10), (40, 300))


def say(*, room: Room, user: User, phrase: str = "", text: str = "") -> Line:
    if text and room.phrases_only:
        raise Declined("phrases_only", _("Ranked tables of three or more allow only set phrases."))
    if text and user.pk in room.seats and wary_listeners(room, user, timezone.now()) & room.seats.keys():
        # Or they would take it for delivered, and wonder at the silence.
        raise Declined("phrases_only", _("At this table, new players can send only set phrases."))
    # Once without the lock, so that a flood never takes SQLite's one writer away from the moves.
    _check_limits(user)
    with one_at_a_time(user):
        _check_limits(user)
        return Line.objects.create(
            room=room.key, author=user, spectator=user.pk not in room.seats, phrase=phrase, text=text
        )


def _check_limits(user: User) -> None:
    now = timezone.now()
    for lines, seconds in LIMITS:
        if user.chat_lines.filter(said_at__gt=now - timedelta(seconds=seconds)).count() >= lines:
            message = _("Wait a little: the limit is %(lines)s messages in %(seconds)s seconds.")
            raise Declined("rate_limited", message % {"lines": lines, "seconds": seconds})
