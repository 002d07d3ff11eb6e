"""Online, whoever misses a round of a Swiss or of lives is away, and not drawn, until they say otherwise."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from tournaments.engine import log
from tournaments.engine.changes import changing
from tournaments.engine.stages import UNDER_WAY, require, wake
from tournaments.formats import catalog, snapshot
from tournaments.formats.snapshot import Format
from tournaments.models import Entrant, Table, Tournament


def changes(
    tournament: Tournament, table: Table, before: snapshot.Table, after: snapshot.Table
) -> dict[int, bool]:
    """Whether each is away, of those whom a table's new result affects: none, once a later round is drawn."""
    changed = set(before.absent) ^ set(after.absent)
    if not (changed and tournament.online and tournament.format in (Format.SWISS, Format.LIVES)):
        return {}
    if tournament.rounds.filter(number__gt=table.round.number).exists():
        return {}
    still_in = tournament.entrants.filter(pk__in=changed, last_round=None).values_list("pk", flat=True)
    return {entrant: entrant in after.absent for entrant in still_in}


def note(tournament: Tournament, table: Table, before: snapshot.Table, after: snapshot.Table) -> None:
    for entrant, away in changes(tournament, table, before, after).items():
        Entrant.objects.filter(pk=entrant).update(away=away)


def come_back(*, tournament_id: str, entrant_id: int, by: User) -> None:
    """By a member or an organiser. A second tap changes nothing."""
    with changing(tournament_id, undoable=True) as tournament:
        entrant = tournament.entrants.filter(pk=entrant_id)
        if not (tournament.is_run_by(by.pk) or entrant.filter(members__user=by).exists()):
            raise Refusal("forbidden", _("Only an entrant or an organiser can say that they are back."))
        require(tournament, *UNDER_WAY)
        if entrant.filter(away=True).update(away=False):
            wake(tournament)
            log.record(tournament, by, "came_back", entrant=entrant_id)


def missed(event: snapshot.Snapshot, standings: Iterable[snapshot.Standing]) -> set[int]:
    """Those who are away, and would have a round to play if they came back."""
    if event.plan.format == Format.SWISS and len(event.rounds) >= (catalog.rounds_expected(event) or 0):
        return set()
    return {each.id for each in _still_in(event, standings) if each.away}


def is_short_of_players(event: snapshot.Snapshot) -> bool:
    """Whether it can go on only if somebody comes back."""
    if not any(each.away for each in event.entrants):
        return False
    standings = catalog.standings(event)
    here = sum(not each.away for each in _still_in(event, standings))
    return here < 2 <= here + len(missed(event, standings))


def _still_in(event: snapshot.Snapshot, standings: Iterable[snapshot.Standing]) -> list[snapshot.Entrant]:
    out = {row.entrant for row in standings if row.out_in}
    return [each for each in event.entrants if each.last_round is None and each.id not in out]
