from celery import shared_task

from accounts.notifications.delivery import outbox


@shared_task
def deliver() -> None:
    outbox.deliver()
