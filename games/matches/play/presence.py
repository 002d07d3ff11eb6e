"""Who is connected. A seat is present while a socket, in any process, keeps a visit fresh.

Visits end with their match, so that a whole round's players can leave their tables without a write.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from common import rows
from common.queries import fetch
from games.matches.models import Match, Seat, Visit
from games.matches.play.changes import locked, save_and_publish, unless_deleted

VISIT_LIFETIME = timedelta(seconds=45)

_VISITOR = f"""
    SELECT match_id, user_id FROM {Seat._meta.db_table}
    WHERE id = (SELECT seat_id FROM {Visit._meta.db_table} WHERE channel = %s)
"""


def arrive(*, match_id: str, user_id: int | None, channel: str) -> Match:
    """Gives the match as this leaves it."""
    with locked(match_id) as match:
        if not match.is_over and (seat := match.seat_of(user_id)):
            Visit.objects.bulk_create(
                [Visit(channel=channel, seat=seat)],
                update_conflicts=True,
                unique_fields=["channel"],
                update_fields=["seat"],
            )
            _set_present(match, seat, True)
    return match


def depart(*, channel: str) -> None:
    for match_id, user_id in fetch(_VISITOR, channel):
        with unless_deleted(), locked(match_id) as match:
            Visit.objects.filter(channel=channel).delete()
            if not match.is_over and (seat := match.seat_of(user_id)):
                _set_present(match, seat, seat.visits.exists())


def keep_fresh(channels: Collection[str]) -> set[str]:
    """Renew these visits, and return those that had been given up for lost."""
    visits = Visit.objects.filter(channel__in=channels)
    with transaction.atomic():
        # A match that is ending holds its own, and to wait for them could deadlock.
        free = Visit.objects.filter(pk__in=visits.select_for_update(skip_locked=True).values("pk"))
        if free.update(seen_at=timezone.now()) == len(channels):
            return set()
    return set(channels) - set(visits.values_list("channel", flat=True))


def forget_lost_visits() -> None:
    """End the visits of a process that died without closing its sockets."""
    lost = Visit.objects.filter(seen_at__lt=timezone.now() - VISIT_LIFETIME)
    for channel in lost.values_list("channel", flat=True):
        depart(channel=channel)


def _set_present(match: Match, seat: Seat, present: bool) -> None:
    # A live table must know who is there. Any other lasts for weeks, and could be used to watch for someone.
    present = present and (match.is_live or not (seat.user and seat.user.hides_presence))
    if seat.present != present:
        seat.present = present
        rows.update([seat], "present")
        save_and_publish(match)
