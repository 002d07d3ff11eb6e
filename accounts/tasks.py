from celery import shared_task
from django.core.management import call_command

from accounts import guests
from accounts.models import HeldName


@shared_task
def tidy_up() -> None:
    guests.forget_idle_guests()
    HeldName.forget_expired()
    call_command("clearsessions")
