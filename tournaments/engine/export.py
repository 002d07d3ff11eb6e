"""A tournament as JSON. docs/records.md describes the format."""

from datetime import datetime

from common.types import Json
from tournaments.engine.matches.rulings import RuledTable, rulings_of
from tournaments.engine.reckoning import Reckoning
from tournaments.engine.snapshot import snapshot_of
from tournaments.formats import catalog, snapshot
from tournaments.models import Entrant, Place, Table, Tournament


def export_of(tournament: Tournament, reckoning: Reckoning | None = None) -> Json:
    """Without the `reckoning` that its pages show, it reads the results afresh."""
    reckoning = reckoning or Reckoning(snapshot_of(tournament))
    whole = reckoning.event
    # Before the first draw, pages show no standings, and the export lists the field.
    standings = reckoning.standings or (catalog.standings(whole) if whole.entrants else [])
    rulings = _rulings(tournament)
    round_dates, table_dates = _dates(tournament) if tournament.over_weeks else ({}, {})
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
                **_names(stored[each.id]),
                "seed": each.seed,
                "status": stored[each.id].status,
            }
            for each in whole.entrants
        ],
        "rounds": [
            {
                "number": each.number,
                **round_dates.get(each.number, {}),
                "tables": [
                    _table(table, rulings.get((each.number, table.entrants)))
                    | table_dates.get((each.number, table.entrants[0]), {})
                    for table in each.tables
                ],
                "byes": list(each.byes),
            }
            | ({"byes": [], "unplayed": list(each.byes)} if reckoning.was_cut_off(each) else {})
            for each in whole.rounds
        ],
        "standings": list(map(_standing, standings)),
    } | _first_stage(reckoning)


def _names(entrant: Entrant) -> Json:
    """`name` has user names, as in a match's record."""
    players = (each.user.plain_name if each.user else each.name for each in entrant.members.all())
    name, shown = entrant.name or " / ".join(players), str(entrant)
    return {"name": name} if name == shown else {"name": name, "display_name": shown}


def _first_stage(reckoning: Reckoning) -> Json:
    """Where a knockout orders the standings, the tables that led to it."""
    if reckoning.is_at_play_off:
        return {"league": list(map(_standing, reckoning.league_table))}
    groups = {name: list(map(_standing, group)) for name, group in reckoning.groups.items()}
    return {"groups": groups} if groups else {}


def _dates(league: Tournament) -> tuple[dict[int, Json], dict[tuple[int, int], Json]]:
    """Each round's by its number, and each table's by that and its home entrant."""
    rounds = {
        each.number: {"starts_at": _moment(each.starts_at), "deadline": _moment(each.ends_at)}
        for each in league.rounds.all()
    }
    at_home = Place.objects.filter(round__tournament=league, table__isnull=False, side=0)
    found = at_home.values_list("round__number", "entrant", "table__postponed_to", "table__agreed_at")
    tables = {
        (number, home): {"postponed_to": _moment(postponed_to), "agreed_at": _moment(agreed_at)}
        for number, home, postponed_to, agreed_at in found
    }
    return rounds, tables


def _moment(when: datetime | None) -> str | None:
    return when.isoformat(timespec="seconds") if when else None


def _rulings(tournament: Tournament) -> dict[tuple[int, tuple[int, ...]], RuledTable]:
    """By round and entrants."""
    decided = Table.objects.filter(round__tournament=tournament, decided_by__isnull=False)
    tables = decided.select_related("round", "decided_by").in_bulk()
    found = rulings_of(tables.values())
    return {(tables[pk].round.number, ruling.counted.entrants): ruling for pk, ruling in found.items()}


def _table(table: snapshot.Table, ruling: RuledTable | None) -> Json:
    exported = {"entrants": list(table.entrants), **_result(table), "slot": table.slot}
    if ruling:
        exported |= {"decided_by": ruling.by.plain_name, "played": ruling.played and _result(ruling.played)}
    return exported


def _result(table: snapshot.Table) -> Json:
    return {
        "places": table.places and list(table.places),
        "scores": table.scores and list(table.scores),
        "walkover": table.places is not None and len(table.entrants) - len(table.absent) < 2,
        "absent": list(table.absent),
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
