from celery import shared_task

from config.server.backups import automatic


@shared_task
def back_up_if_due() -> None:
    automatic.back_up_if_due()
