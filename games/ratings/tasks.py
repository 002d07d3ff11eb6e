from celery import shared_task
from django.core.cache import cache

from games.ratings.rebuild import ladders_behind, rebuild

_BUSY = "ratings:rebuilding"
_BUSY_SECONDS = 600


@shared_task
def rebuild_ladders_behind() -> None:
    """Follows a voiding in the admin, and completes a rebuild that was cut short."""
    # Two at once would be right too, but a long one would gather another at every tick.
    if (ladders := ladders_behind()) and cache.add(_BUSY, value=True, timeout=_BUSY_SECONDS):
        try:
            rebuild(ladders)
        finally:
            cache.delete(_BUSY)
