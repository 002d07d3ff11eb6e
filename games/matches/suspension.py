"""What becomes of a suspended user's matches."""

from django.dispatch import receiver

from accounts.models import User
from accounts.suspension import suspending
from games.matches.changes import find
from games.matches.finish import abort
from games.matches.leaving import stand_up
from games.matches.locks import lock_matches, matches_to_resign
from games.matches.models import Match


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
