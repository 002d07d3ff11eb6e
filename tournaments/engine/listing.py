"""Who may put a tournament or a season on the site's lists. It is its organiser who needs the permission."""

from django.utils.translation import gettext_lazy as _

from accounts.admission.listing import may_list
from common.refusals import Refusal
from tournaments.models import Season, Tournament

ONLY_PRIVATE = _("On this site, the organiser needs the staff's permission to make it public.")


def check_may_list(what: Tournament | Season) -> None:
    """For when it is about to be listed. What is listed already stays so."""
    if not (what.private or may_list(what.organiser)):
        raise Refusal("may_not_list", str(ONLY_PRIVATE))
