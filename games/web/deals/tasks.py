from datetime import date

from celery import shared_task

from games.web.deals import daily


@shared_task
def play_as_expert(day: str) -> None:
    daily.play_as_expert(date.fromisoformat(day))
