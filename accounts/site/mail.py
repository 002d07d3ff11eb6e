"""What makes a mail the club's own: its sender and its subject."""

from email.utils import formataddr, parseaddr

from django.conf import settings

from accounts.site.current import current_site
from accounts.site.models import DEFAULT_NAME


def sender() -> str:
    """A name that the host gave in TAPETE_MAIL_FROM stands."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    return formataddr((current_site().name if name in ("", DEFAULT_NAME) else name, address))


def subject(about: str) -> str:
    return f"[{current_site().name}] {about}"
