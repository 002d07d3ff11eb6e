from celery import shared_task

from common.background import claim
from games.ratings.rebuild import ladders_behind, rebuild

SECONDS_TO_REBUILD = 600


@shared_task
def rebuild_ladders_behind() -> None:
    """Follows a voiding in the admin, and completes a rebuild that was cut short."""
    if ladders := ladders_behind():
        # Two at once would be right too, but a long one would gather another at every tick.
        with claim("ratings:rebuilding", seconds=SECONDS_TO_REBUILD) as claimed:
            if claimed:
                rebuild(ladders)
