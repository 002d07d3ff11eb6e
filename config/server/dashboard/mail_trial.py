"""The button that tries the mail, and says what went wrong."""

import smtplib
import ssl

from allauth.account.adapter import get_adapter
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import mail
from accounts.models import User
from common.links import site_link
from common.ratelimit import MINUTE, Rate
from common.refusals import Refusal

TRIALS = Rate("mail-trials", 5, 10 * MINUTE, _("You can try the mail 5 times in 10 minutes. Wait a little."))


def try_mail(user: User) -> str:
    """Writes to the user, and gives what to tell them. An unconfirmed address gets only its confirmation."""
    if not mail.has_mail_server():
        raise _failure(gettext("The site has no mail server. Ask whoever installed it to set EMAIL_URL."))
    if not (email := user.confirmed_email or user.unconfirmed_email):
        raise _failure(gettext("Your account has no email to write to."))
    TRIALS.spend(user.pk)
    try:
        if user.confirmed_email:
            get_adapter().send_mail("admin/dashboard/trial", email, {"link": site_link("/")})
        else:
            mail.mail_link(user)
    except (OSError, UnicodeError) as error:
        raise _failure(f"{_cause(error)} ({_detail(error)})") from None
    sent = gettext("The mail server took a message for %(email)s. If it doesn't arrive, look in the spam.")
    return sent % {"email": email}


def _failure(cause: str) -> Refusal:
    return Refusal("unavailable", gettext("No mail was sent. %(cause)s") % {"cause": cause})


def _cause(error: Exception) -> str:
    match error:
        # smtplib can log in only with ASCII.
        case smtplib.SMTPAuthenticationError() | UnicodeError():
            return gettext("The name or password in EMAIL_URL was not accepted.")
        case smtplib.SMTPSenderRefused():
            return gettext("The mail server refused the sender, which TAPETE_MAIL_FROM sets.")
        case smtplib.SMTPRecipientsRefused():
            return gettext("The mail server refused your address.")
        case smtplib.SMTPDataError():
            return gettext("The mail server refused the message.")
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return gettext("The mail server does not offer the encryption or login that EMAIL_URL asks for.")
        case _:
            return gettext("The mail server in EMAIL_URL can't be reached.")


def _detail(error: Exception) -> str:
    """The server's own words, for whoever can mend it."""
    if isinstance(error, smtplib.SMTPResponseException) and isinstance(error.smtp_error, bytes):
        return f"{error.smtp_code} {error.smtp_error.decode(errors='replace')}"
    return type(error).__name__ if isinstance(error, UnicodeError) else str(error)  # it quotes the password
