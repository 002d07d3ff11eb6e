"""Which tournament the lobby announces."""

from datetime import timedelta

from django.utils import timezone

from games.web.lobby.upcoming import Event, source
from tournaments.models import Tournament

#: One that its organiser never started, or never ended, stops being news.
NEWS_FOR = timedelta(hours=12)


@source
def next_tournament() -> Event | None:
    found = Tournament.objects.filter(
        private=False,
        status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING],
        starts_at__gt=timezone.now() - NEWS_FOR,
    )
    if (first := found.order_by("starts_at", "pk").first()) is None:
        return None
    is_under_way = first.status == Tournament.Status.RUNNING
    return Event(
        first.starts_at, first.name, first.get_absolute_url(), first.game, first.online, is_under_way
    )
