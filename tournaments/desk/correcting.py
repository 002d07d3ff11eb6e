"""A correction as an organiser is shown it, and the promise that it does no more than was shown."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from tournaments.desk.tables import fingerprint
from tournaments.engine import corrections
from tournaments.engine.results import Outcome
from tournaments.formats import snapshot
from tournaments.models import Entrant, Table, Tournament


@dataclass(frozen=True, slots=True, kw_only=True)
class Redraw:
    round_number: int
    table: Table | None
    begun: bool
    before: list[Entrant]
    after: list[Entrant]


@dataclass(frozen=True, slots=True, kw_only=True)
class Effects:
    preview: corrections.Preview
    redraws: list[Redraw]
    moves: list[tuple[Entrant, corrections.PlaceChange]]
    fingerprint: str


def effects_of(table: Table, outcome: Outcome) -> Effects:
    preview = corrections.preview(table, outcome)
    entrants = table.round.tournament.entrants.prefetch_related("members__user").in_bulk()

    def seated(drawn: snapshot.Table | None) -> list[Entrant]:
        return [entrants[each] for each in drawn.entrants] if drawn else []

    redraws = [
        Redraw(
            round_number=later.change.round_number,
            table=later.table,
            begun=later.begun,
            before=seated(later.change.before),
            after=seated(later.change.after),
        )
        for later in preview.later
    ]
    moves = [(entrants[move.after.entrant], move) for move in preview.moves]
    return Effects(preview=preview, redraws=redraws, moves=moves, fingerprint=_fingerprint(preview))


def correct_as_shown(*, table: Table, by: User, outcome: Outcome, shown: str) -> None:
    """Having agreed to the effects `shown` is the choice to replay any begun match among them."""
    with transaction.atomic():
        Tournament.objects.select_for_update(no_key=True).get(pk=table.round.tournament_id)
        if _fingerprint(corrections.preview(table, outcome)) != shown:
            raise Refusal("stale", _("Something changed while you were looking, so nothing was corrected."))
        corrections.correct(table_id=table.pk, by=by, outcome=outcome, replay=True)


def _fingerprint(preview: corrections.Preview) -> str:
    """Leaves out the standings, which move with every other table's result."""
    later = [(each.change, each.begun) for each in preview.later]
    return fingerprint(preview.before, preview.after, later, preview.reopens)
