"""Whether the site has time for work that nobody is waiting for."""

from django.utils import timezone

from games.matches.models import Heartbeats, Match, Pace

#: A club always has a table or two going, and those leave the machine all but free.
MAX_TABLES_WHILE_IDLE = 2


def is_idle() -> bool:
    """Ask before each second or so of such work, and do that in the background process."""
    running = Match.objects.filter(pace=Pace.LIVE, due_at__isnull=False).order_by()
    if running[MAX_TABLES_WHILE_IDLE:].exists():
        return False
    return not Heartbeats.objects.filter(crowded_until__gt=timezone.now()).exists()
