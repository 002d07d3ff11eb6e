"""A correction as an organiser is shown it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.desk import facts
from tournaments.desk.reports import Version, versions_of
from tournaments.engine import corrections
from tournaments.engine.results import Outcome
from tournaments.formats import snapshot
from tournaments.models import Entrant, Table
from tournaments.reading.tables import in_words, seated_tables, stored_outcome
from tournaments.seen import Facts


@dataclass(frozen=True, slots=True, kw_only=True)
class Redraw:
    round_number: int
    table: Table | None
    begun: bool
    before: list[Entrant]
    after: list[Entrant]

    @property
    def result(self) -> str:
        outcome = self.table and stored_outcome(self.table)
        return in_words(self.table, outcome) if self.table and outcome else ""

    @property
    def versions(self) -> list[Version]:
        return versions_of(self.table) if self.table else []


@dataclass(frozen=True, slots=True, kw_only=True)
class Effects:
    preview: corrections.Preview
    redraws: list[Redraw]
    moves: list[tuple[Entrant, corrections.PlaceChange]]

    @property
    def facts(self) -> Facts:
        """Leaves out the standings, which move with every other table's result."""
        found: Facts = {}
        for redraw in self.redraws:
            found |= facts.of_table(redraw.table) if redraw.table else {}
        later = tuple(
            (each.change.round_number, each.change.after, each.begun) for each in self.preview.later
        )
        found[later, self.preview.reopens] = _("The correction's effect on later tables is different.")
        return found


def effects_of(table: Table, outcome: Outcome) -> Effects:
    preview = corrections.preview(table, outcome)
    entrants = table.round.tournament.entrants.prefetch_related("members__user").in_bulk()
    tables = seated_tables().in_bulk([later.table.pk for later in preview.later if later.table])

    def seated(drawn: snapshot.Table | None) -> list[Entrant]:
        return [entrants[each] for each in drawn.entrants] if drawn else []

    redraws = [
        Redraw(
            round_number=later.change.round_number,
            table=later.table and tables.get(later.table.pk),
            begun=later.begun,
            before=seated(later.change.before),
            after=seated(later.change.after),
        )
        for later in preview.later
    ]
    moves = [(entrants[move.after.entrant], move) for move in preview.moves]
    return Effects(preview=preview, redraws=redraws, moves=moves)
