"""Whether the site can send mail. Send it only to a user's `confirmed_email`, with links from `site_link`."""

from django.conf import settings

_SENDING_NOTHING = {f"django.core.mail.backends.{name}.EmailBackend" for name in ("console", "dummy")}


def has_mail_server() -> bool:
    return settings.EMAIL_BACKEND not in _SENDING_NOTHING
