from celery import shared_task

from games.web.profiles import counting

MATCHES_AT_A_TIME = 50


@shared_task
def count_matches() -> None:
    counting.count_waiting(limit=MATCHES_AT_A_TIME)
