"""Whether someone who enters an online tournament is likely to be playing in another at the time."""

from datetime import datetime, timedelta
from math import ceil, log2

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments.entry import places
from tournaments.formats.snapshot import Format
from tournaments.models import Entrant, Tournament

#: For a round with no time limit.
USUAL_ROUND_MINUTES = 20
FEWEST_ROUNDS = 3


def warning_for(user: User, tournament: Tournament) -> str | None:
    if not tournament.online:
        return None
    entries = Entrant.objects.filter(
        members__user=user,
        last_round=None,
        tournament__online=True,
        tournament__status__in=[Tournament.Status.OPEN, *places.UNDER_WAY],
    ).exclude(tournament=tournament)
    start, end = _likely_hours(tournament)
    for entry in entries.select_related("tournament").order_by("tournament__starts_at"):
        other_start, other_end = _likely_hours(entry.tournament)
        if other_start < end and start < other_end:
            return _(
                "You are also in “%(tournament)s”, and the two may overlap. "
                "You'll play one match at a time, so the others may have to wait for you."
            ) % {"tournament": entry.tournament.name}
    return None


def _likely_hours(tournament: Tournament) -> tuple[datetime, datetime]:
    """A guess, since its field may still grow. One that is late or under way has at least a round to go."""
    a_round = timedelta(
        minutes=tournament.round_minutes or USUAL_ROUND_MINUTES, seconds=tournament.break_seconds
    )
    field = tournament.entrants.filter(status=Entrant.Status.ENTERED).count()
    field = max(field, tournament.fill_to, 2)
    halvings = ceil(log2(field))
    rounds = {
        Format.ROUND_ROBIN: field,
        Format.DOUBLE_KNOCKOUT: 2 * halvings,
        Format.LIVES: halvings + 2 * tournament.plan.lives,
        Format.GROUPS_KNOCKOUT: halvings + tournament.plan.group_size,
    }.get(tournament.plan.format, tournament.plan.rounds or max(halvings, FEWEST_ROUNDS))
    return tournament.starts_at, max(tournament.starts_at + rounds * a_round, timezone.now() + a_round)
