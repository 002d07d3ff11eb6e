from celery import shared_task

from games.web.profiles import counting

MATCHES_AT_A_TIME = 50
#: Of each two. A round's matches end together, when its players' pages need the processor more.
SECONDS_AT_A_TIME = 0.2


@shared_task
def count_matches() -> None:
    counting.count_waiting(limit=MATCHES_AT_A_TIME, seconds=SECONDS_AT_A_TIME)
