"""One mail, of one notification or several, and the link with which its reader stops any more."""

from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.core.mail import EmailMessage
from django.db import close_old_connections
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from accounts.mail import has_mail_server
from accounts.models import User
from accounts.notifications.delivery.failures import TryLater, Undeliverable
from accounts.notifications.kinds import KINDS
from accounts.notifications.models import Notification
from accounts.site.current import current_site
from accounts.site.mail import sender, subject
from common.links import site_link


def send(user: User, told: list[tuple[Notification, str]]) -> None:
    if not (user.confirmed_email and has_mail_server()):
        return
    message = _write(user, told)
    close_old_connections()  # gives PostgreSQL's back to the pool for the wait
    try:
        message.send()
    except SMTPRecipientsRefused as refusal:
        [(code, _)] = refusal.recipients.values()
        failure = Undeliverable if code >= 500 else TryLater
        raise failure(f"SMTP {code} for the recipient") from None
    except SMTPResponseException as error:  # its text may quote the address
        raise TryLater(f"{type(error).__name__} {error.smtp_code}") from None
    except OSError as error:
        raise TryLater(repr(error)) from None


def unsubscribe_key(user: User) -> str:
    """It stops working when the address changes hands."""
    return salted_hmac("unsubscribe", f"{user.pk} {user.email}", algorithm="sha256").hexdigest()


def _write(user: User, told: list[tuple[Notification, str]]) -> EmailMessage:
    """What users wrote, such as a name or an event's title, is in the body alone."""
    unsubscribe = site_link(reverse("unsubscribe", args=[user.pk, unsubscribe_key(user)]))
    labels = dict.fromkeys(str(KINDS[row.kind].label) for row, _ in told)
    count = f" ({len(told)})" if len(told) > 1 else ""
    context = {
        "name": str(user),
        "club": current_site(),
        "items": [(text, site_link(row.link)) for row, text in told],
        "choices": site_link(reverse("notifications:choices")),
        "unsubscribe": unsubscribe,
    }
    return EmailMessage(
        subject(" · ".join(labels) + count),
        render_to_string("notifications/mail.txt", context),
        from_email=sender(),
        to=[user.confirmed_email],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",  # RFC 8058
            "Auto-Submitted": "auto-generated",
            "Content-Language": get_language(),
        },
    )
