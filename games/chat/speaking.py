"""Who may say what, and how often."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.models.users import one_at_a_time
from accounts.moderation.players import check_not_silenced
from common.ratelimit import Rate
from common.refusals import Refusal
from games.chat.hearing import wary_listeners
from games.chat.keeping import hold_for_new_line
from games.chat.models import Line, Room

#: Lines in so many seconds, over all of a user's tabs and rooms.
LIMITS = ((5, 10), (40, 300))
_WAIT = gettext_lazy("Wait a little: the limit is %(limit)s messages in %(seconds)s seconds.")
RATES = [Rate("lines", lines, seconds, _WAIT) for lines, seconds in LIMITS]


def say(*, room: Room, user: User, phrase: str = "", text: str = "") -> Line:
    check_not_silenced(user)
    if text and room.phrases_only:
        raise Refusal("phrases_only", _("Ranked tables of three or more allow only set phrases."))
    if text and user.pk in room.seats and wary_listeners(room, user, timezone.now()) & room.seats.keys():
        # Or they would take it for delivered, and wonder at the silence.
        raise Refusal("phrases_only", _("At this table, new players can send only set phrases."))
    # Once without the lock, so that a flood never takes SQLite's one writer away from the moves.
    _check_limits(user)
    with one_at_a_time(user):
        _check_limits(user)
        return Line.objects.create(
            room=room.key,
            author=user,
            spectator=user.pk not in room.seats,
            phrase=phrase,
            text=text,
            held_until=hold_for_new_line(room),
        )


def _check_limits(user: User) -> None:
    for rate in RATES:
        rate.check_rows(user.chat_lines.all(), "said_at")
