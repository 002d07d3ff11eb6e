"""Names that are typed in, for people with no account. No two entrants may look the same in a draw."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.names import fold
from common.refusals import Refusal
from tournaments.models import Entrant, Tournament

MAX_PERSON_NAME = 60
MAX_ENTRANT_NAME = 120
MAX_CLUB_NAME = 80


def check_length(text: str, most: int) -> None:
    if len(text) > most:
        message = _("“%(name)s…” is too long. The limit is %(most)s characters.")
        raise Refusal("too_long", message % {"name": text[:30], "most": most})


def check_new(tournament: Tournament, names: Iterable[str], *, apart_from: Entrant | None = None) -> None:
    others = tournament.entrants.prefetch_related("members__user")
    taken = {fold(str(entrant)) for entrant in others if entrant != apart_from}
    for name in names:
        if fold(name) in taken:
            raise Refusal("name_taken", _("“%(name)s” is on the list already.") % {"name": name})
        taken.add(fold(name))
