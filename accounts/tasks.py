from celery import shared_task
from django.core.management import call_command

from accounts import guests


@shared_task
def tidy_up() -> None:
    guests.forget_idle_guests()
    call_command("clearsessions")
