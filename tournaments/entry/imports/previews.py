"""A list is kept between its preview and its import, so that what was shown is what is stored."""

from django.core.cache import cache
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from tournaments.entry.imports.entrants import Listed
from tournaments.entry.registration import add_entrants, check_room
from tournaments.models import Tournament

KEPT_SECONDS = 24 * 3600


def keep(*, tournament: Tournament, by: User, rows: list[Listed]) -> str:
    """Refuse now what storing would refuse, or give the token that confirms these rows."""
    check_room(tournament, len(rows))
    token = get_random_string(16)
    cache.set(_key(tournament, by, token), rows, KEPT_SECONDS)
    return token


def confirm(*, tournament: Tournament, by: User, token: str) -> int:
    """Store all that was previewed, or nothing."""
    key = _key(tournament, by, token)
    rows: list[Listed] | None = cache.get(key)
    if rows is None:
        raise Refusal("expired", _("That preview was already imported, or has expired."))
    add_entrants(tournament_id=tournament.pk, by=by, rows=rows)
    cache.delete(key)
    return len(rows)


def _key(tournament: Tournament, by: User, token: str) -> str:
    return f"import:{tournament.pk}:{by.pk}:{token}"
