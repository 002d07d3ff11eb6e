from celery import shared_task

from accounts.admission import applications
from accounts.admission.models import InvitationLink


@shared_task
def forget_expired() -> None:
    InvitationLink.forget_expired()
    applications.forget_expired()
