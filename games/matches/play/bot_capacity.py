"""Whether the bots keep up. Any process may ask."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.matches.models import Match
from games.matches.play.reading import read_matches
from games.matches.timing.deadlines import LOST_TASK_WAIT

#: Longer than the sweep takes to mend a lost turn.
TOO_LATE = LOST_TASK_WAIT + timedelta(seconds=1)
MATCHES_TO_CHECK = 100


def bots_are_behind() -> bool:
    """Whether some move that the site owes is `TOO_LATE`."""
    now = timezone.now()
    # Once the site's move is late, the sweep never leaves its match due any later than this.
    soon = Match.objects.filter(due_at__lte=now + LOST_TASK_WAIT, turn_ends_at__isnull=False)
    with_site = soon.filter(Q(seats__bot__gt="") | Q(seats__left__gt=""))
    too_long_ago = now - TOO_LATE - timedelta(seconds=settings.BOT_DELAY)
    slow = {
        match_id
        for match_id, ends_at, seconds in with_site.values_list("pk", "turn_ends_at", "turn_seconds")
        if ends_at - timedelta(seconds=seconds) < too_long_ago
    }
    matches = read_matches(list(slow)[:MATCHES_TO_CHECK]) if slow else {}
    return any(match.is_sites_turn for match in matches.values())
