"""The link that makes the first admin. Its key is signed, so any web process takes what another printed.

The key is in the query string, which no log keeps.
"""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.urls import reverse

from accounts.models import User
from accounts.site.current import stored_site
from accounts.site.models import SiteSettings
from common.links import site_link

HOURS_VALID = 24


class SpentError(Exception):
    """Somebody has made an admin meanwhile."""


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def lines_for_the_console() -> list[str]:
    if has_admin():
        return []
    # Backwards, to end in its fixed part: a terminal or a chat may leave a final "-" out of a link.
    key = _signer().sign("k")[::-1]
    return [
        f"It has no admin yet. To make one, open this link. It works once, within {HOURS_VALID} hours:",
        f"    {site_link(reverse('first_run:admin'))}?key={key}",
    ]


def is_valid(key: str) -> bool:
    try:
        _signer().unsign(key[::-1], max_age=timedelta(hours=HOURS_VALID))
    except BadSignature:
        return False
    return not has_admin()


@transaction.atomic
def make_admin(key: str, user: User) -> None:
    """Saves the user, and spends every link printed so far, even if the site loses its admin again."""
    SiteSettings.objects.get_or_create(pk=1)
    site = SiteSettings.objects.select_for_update().get()
    if not is_valid(key):
        raise SpentError
    user.is_staff = user.is_superuser = True
    user.save()
    site.first_runs += 1
    site.save(update_fields=["first_runs"])


def _signer() -> TimestampSigner:
    return TimestampSigner(salt=f"first-run {stored_site().first_runs}", sep=".")
