from celery import shared_task

from games.chat import keeping


@shared_task
def forget_old_lines() -> None:
    keeping.forget_old()
