"""What becomes of a user's matches when the account is exported, renamed, blocked, suspended or removed."""

from collections.abc import Iterator

from django.db.models import Exists, F, OuterRef
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.guests import forgetting_guest
from accounts.models import Block, User
from accounts.models.users import one_at_a_time
from accounts.moderation.suspension import suspending
from accounts.personal_data import deleting_account, exported
from accounts.renaming.changes import renamed
from accounts.renaming.display import reserve
from common.types import Json
from games.bots.levels import LEVELS
from games.chat.hearing import resend_log
from games.matches.models import Match, Seat
from games.matches.models.locks import lock_ladders, lock_matches, matches_to_resign
from games.matches.output.chat import room_key
from games.matches.output.records import record_of
from games.matches.play.changes import find
from games.matches.play.finish import abort
from games.matches.play.leaving import resign, stand_up
from games.matches.setup.rematch import withdraw_offers

# Named one by one, because a live match's seed and state give away hidden cards.
MATCH_FACTS = ("id", "game", "options", "pace", "ranked", "private", "status", "created_at", "finished_at")

reserve(LEVELS.values())


@exported("matches")
def matches(user: User) -> Iterator[Json]:
    for seat in user.seats.select_related("match").order_by("match__created_at").iterator(200):
        match = seat.match
        yield {
            **{name: getattr(match, name) for name in MATCH_FACTS},
            "seat": seat.number,
            "left": seat.left,
            "place": seat.place,
            "score": seat.score,
            "record": record_of(match) if match.is_over else None,
        }


@receiver(deleting_account)
def resign_live_matches(user: User, **_: object) -> None:
    match_ids = lock_matches(matches_to_resign(user))
    lock_ladders(match_ids)
    # Read again, since they may have resigned from one while we waited for its lock.
    for match_id in matches_to_resign(user).filter(pk__in=match_ids).values_list("pk", flat=True):
        resign(match_id=match_id, user_id=user.pk)


@receiver(renamed)
def show_new_name(user: User, **_: object) -> None:
    """The watchdog finds that the sockets of these tables are behind, and sends each a state."""
    playing = Match.objects.filter(status__in=Match.UNFINISHED, pk__in=user.seats.values("match"))
    match_ids = lock_matches(playing)
    Match.objects.filter(pk__in=match_ids).update(revision=F("revision") + 1)
    for match_id in match_ids:
        resend_log(room_key(match_id))


@receiver(forgetting_guest)
def delete_matches_against_bots(guest: User, **_: object) -> None:
    others = Seat.objects.filter(match=OuterRef("pk"), user__isnull=False).exclude(user=guest)
    with one_at_a_time(guest):  # A user is locked before their matches.
        Match.objects.filter(~Exists(others), seats__user=guest).delete()


@receiver(suspending)
def call_off_live_matches(user: User, **_: object) -> None:
    """Another's table that is not dealt yet only loses this player, if it can wait for a new one."""
    for match_id in lock_matches(matches_to_resign(user)):
        match = find(match_id)
        seat = match.seat_of(user.pk)
        if match.state is None and seat and seat.came_by and match.host_id != user.pk:
            stand_up(match_id=match_id, user_id=user.pk)
        else:
            abort(match_id=match_id, cause=Match.Cause.SUSPENDED, user_id=user.pk)


@receiver(post_save, sender=Block)
def withdraw_offers_between(instance: Block, **_: object) -> None:
    withdraw_offers(instance.blocker_id, instance.blocked_id)


@receiver([deleting_account, suspending])
def withdraw_offers_to(user: User, **_: object) -> None:
    withdraw_offers(user.pk)
