"""Who has paid the fee, which only organisers see. The site takes no money."""

import re
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import fold
from common.refusals import Refusal
from tournaments.engine.changes import check_runs, find
from tournaments.models import Tournament

_FEE = re.compile(
    r"(?P<before>[^\w\s]|[A-Z]{3}|S/)?\s*"
    r"(?P<whole>[0-9]{1,3}(?:[.,][0-9]{3})+|[0-9]+)(?:[.,'](?P<cents>[0-9]{1,2}))?\s*"
    r"(?P<after>[€$£]|(?:(?i:euros?|eur|pesos?|soles|d[oó]lar(?:es)?|dollars?|pounds?)|[A-Z]{3})\b)?"
    r"(?P<rest>[^0-9]*)"
)
_PER = r"(?:/ ?|(?:por cada|por|per|cada|an?|al|el|la|x) )"
_A_PLAYER = re.compile(rf"each|c/u|{_PER}(?:persona?|jugadora?|cabeza|participante|uno|player|head)")
_AN_ENTRANT = re.compile(rf"|{_PER}(?:pareja|equipo|pair|team|entry|entrant)")


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal
    #: The currency as it was typed, on either side.
    before: str = ""
    after: str = ""

    def __mul__(self, times: int) -> "Amount":
        return Amount(self.value * times, self.before, self.after)

    def __str__(self) -> str:
        figure = number_format(self.value, 2 if self.value % 1 else 0, force_grouping=True)
        return f"{self.before}{figure}\N{NO-BREAK SPACE}{self.after}".strip()


def due_from_each(fee: str, *, players: int) -> Amount | None:
    """What an entrant of so many `players` pays. None unless the fee is one amount, paid once."""
    if not (typed := _FEE.fullmatch(fee.strip())):
        return None
    value = Decimal(re.sub(r"\D", "", typed["whole"]) + f".{typed['cents'] or 0}")
    amount = Amount(value, typed["before"] or "", typed["after"] or "")
    # A remark in brackets or after a comma changes nothing, unless it says for whom or how often.
    first, *remarks = (part.strip() for part in re.split(r"[(),.;]", fold(typed["rest"])))
    unit = " ".join([first, *(each for each in remarks if re.match(f"{_PER}|each", each))]).strip()
    if _A_PLAYER.fullmatch(unit):
        return amount * players
    return amount if _AN_ENTRANT.fullmatch(unit) else None


def set_paid(*, tournament_id: str, by: User, entrant_id: int, paid: bool) -> None:
    """The log and the revision are public, so this leaves them alone. To undo a tick, untick it."""
    with transaction.atomic():
        tournament = find(tournament_id, Tournament.objects.select_for_update(no_key=True))
        check_runs(tournament, by)
        if not tournament.entrants.filter(pk=entrant_id).update(paid=paid):
            raise Refusal("not_found", _("That entrant is not on the list any more."))
