"""A tournament as JSON. docs/records.md describes the format."""

from common.types import Json
from tournaments.engine.reckoning import Reckoning
from tournaments.engine.snapshot import snapshot_of
from tournaments.formats import catalog, snapshot
from tournaments.models import Tournament


def export_of(tournament: Tournament, reckoning: Reckoning | None = None) -> Json:
    """Without the `reckoning` that its pages show, it reads the results afresh."""
    reckoning = reckoning or Reckoning(snapshot_of(tournament))
    whole = reckoning.event
    # Before the first draw, pages show no standings, and the export lists the field.
    standings = reckoning.standings or (catalog.standings(whole) if whole.entrants else [])
    groups = {name: list(map(_standing, group)) for name, group in reckoning.groups.items()}
    stored = tournament.entrants.prefetch_related("members__user").in_bulk()
    return {
        "format": "tapete-tournament",
        "version": 1,
        "name": tournament.name,
        "game": tournament.game,
        "options": tournament.options,
        "system": tournament.format,
        "status": tournament.status,
        "entrants": [
            {
                "id": each.id,
                "name": str(stored[each.id]),
                "seed": each.seed,
                "status": stored[each.id].status,
            }
            for each in whole.entrants
        ],
        "rounds": [
            {"number": each.number, "tables": list(map(_table, each.tables)), "byes": list(each.byes)}
            for each in whole.rounds
        ],
        "standings": list(map(_standing, standings)),
    } | ({"groups": groups} if groups else {})


def _table(table: snapshot.Table) -> Json:
    return {
        "entrants": list(table.entrants),
        "places": table.places and list(table.places),
        "scores": table.scores and list(table.scores),
        "walkover": table.places is not None and len(table.entrants) - len(table.absent) < 2,
        "absent": list(table.absent),
        "slot": table.slot,
    }


def _standing(standing: snapshot.Standing) -> Json:
    return {
        "entrant": standing.entrant,
        "place": standing.place,
        "points": _number(standing.points),
        "tiebreaks": {name: _number(figure) for name, figure in standing.tiebreaks.items()},
    }


def _number(figure: snapshot.Figure) -> float:
    return int(figure.value) if figure.value == int(figure.value) else figure.value
