from celery import shared_task
from django.core.management import call_command

from accounts import guests
from accounts.models import Act, HeldName
from accounts.moderation import acts, mail
from accounts.moderation.forgetting import forget_old_records


@shared_task
def tidy_up() -> None:
    acts.end_expired(Act.objects.all())
    forget_old_records()
    guests.forget_idle_guests()
    HeldName.forget_expired()
    call_command("clearsessions")


@shared_task
def mail_suspensions() -> None:
    mail.send_due()
