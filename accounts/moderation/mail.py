"""Telling a suspended person by mail, since they have no inbox to open."""

import logging

from allauth.account.adapter import get_adapter

from accounts.mail import has_mail_server
from accounts.models import Act
from accounts.moderation.wording import Entry
from accounts.preferences import as_read_by

logger = logging.getLogger(__name__)


def send_due() -> None:
    """One that fails stays due, for as long as its suspension lasts."""
    for act in Act.objects.filter(mail_due=True):
        row = Act.objects.filter(pk=act.pk)
        if not row.filter(mail_due=True).update(mail_due=False) or Entry(act).is_over:
            continue
        try:
            _send(act)
        except OSError as error:
            logger.warning("Can't mail a suspension just now: %s", type(error).__name__)
            row.update(mail_due=True)


def _send(act: Act) -> None:
    for user in act.people.all():
        if user.confirmed_email and has_mail_server():
            with as_read_by(user):
                context = {"user": user, "decision": Entry(act).in_full}
                get_adapter().render_mail("account/email/suspension", user.confirmed_email, context).send()
