"""Checks that a tournament's results follow from its matches, and its final places from its results."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations

from django.db.models import Q

from common.types import Json
from games.rules import ranking
from tournaments.engine.matches.rulings import as_played, stopped_for
from tournaments.engine.results import Outcome, with_outcome
from tournaments.engine.snapshot import snapshot_of, table_of
from tournaments.formats import catalog, snapshot
from tournaments.formats.league import League
from tournaments.formats.pairing.meetings import meetings_of
from tournaments.formats.pairing.schedule import Schedule
from tournaments.models import Table, Tournament


def problems() -> list[str]:
    return [
        f"Tournament {tournament.pk}: {problem}"
        for tournament in Tournament.objects.order_by("created_at")
        if (problem := problem_with(tournament))
    ]


def problem_with(tournament: Tournament) -> str | None:
    """The first thing that is wrong with a tournament, at any stage."""
    problem = _first_problem(tournament)
    # On a live site, a change can fall between two of the reads.
    while problem and (now := Tournament.objects.filter(pk=tournament.pk).first()):
        if now.revision == tournament.revision:
            return problem
        tournament, problem = now, _first_problem(now)
    return None


def _first_problem(tournament: Tournament) -> str | None:
    try:
        found = chain(_table_problems(tournament), _calendar_problems(tournament))
        return next(found, None) or _places_problem(tournament)
    except (AssertionError, LookupError, TypeError, ValueError) as error:
        return f"its stored data is damaged ({error!r})"


def _table_problems(tournament: Tournament) -> Iterator[str]:
    acts = ["decided", "corrected", *(["entered", "confirmed", "stood"] if tournament.over_weeks else [])]
    entries = tournament.log.filter(act__in=acts, undone=False).order_by("id")
    by_hand = {(each.details["round"], each.details["table"]): each.details["after"] for each in entries}
    tables = Table.objects.filter(round__tournament=tournament).select_related("round", "match")
    for table in tables.order_by("round__number", "number"):
        stored, where = table_of(table), f"round {table.round.number}, table {table.number}"
        logged = by_hand.get((table.round.number, table.number))
        if (stored.places is None) != (table.decided_at is None) or not _is_ranking(stored):
            yield f"{where} has a malformed result"
        elif stored.places is None or (logged and _is_as_logged(stored, logged)):
            continue
        elif table.match:
            if as_played(stored, table.match) != stored and not _was_cut_short(table):
                yield f"{where} does not have the result of match {table.match_id}"
        elif _needs_a_source(tournament, table, stored):
            yield f"{where} has a result that comes from no match and is not in the log"


def _needs_a_source(tournament: Tournament, table: Table, stored: snapshot.Table) -> bool:
    """The site gives walkovers unlogged: online against anyone, and in a league against those who left."""
    if tournament.over_weeks:
        absent = table.places.filter(absent=True)
        return not stored.absent or absent.filter(entrant__last_round=None).exists()
    return tournament.online and len(stored.entrants) - len(stored.absent) > 1


def _calendar_problems(tournament: Tournament) -> Iterator[str]:
    if not tournament.over_weeks or not (event := League(snapshot_of(tournament)).regular).entrants:
        return
    for each in tournament.rounds.all():
        if not (each.starts_at and each.ends_at and each.starts_at < each.ends_at):
            yield f"round {each.number} lacks a date, or a deadline after it"
    if event.plan.cut_short:  # which took its unplayed tables away
        return
    everyone = [each.id for each in event.entrants]
    if len(event.rounds) != Schedule.of(event).matchdays:
        yield f"its calendar has {len(event.rounds)} matchdays, and not {Schedule.of(event).matchdays}"
    for drawn in event.rounds:
        if drawn.drawn != set(everyone) or len(drawn.byes) > 1:
            yield f"round {drawn.number} leaves somebody out"
    met = meetings_of(event)
    times = [met[one][other] for one, other in combinations(everyone, 2)]
    if max(times) - min(times) > 1 or (max(times) != min(times) and not event.plan.rounds):
        yield "its entrants do not all meet equally often"


def _was_cut_short(table: Table) -> bool:
    """By the leaving of one of its entrants, who then has not won it."""
    assert table.match
    leaver = stopped_for(table.match)
    gone = table.places.filter(entrant=leaver, entrant__last_round__isnull=False)
    return bool(leaver) and gone.filter(Q(place__gt=1) | Q(absent=True)).exists()


def _is_ranking(table: snapshot.Table) -> bool:
    if table.places is None:
        return True
    in_order = tuple(ranking.places([-place for place in table.places]))
    return len(table.places) == len(table.entrants) and table.places == in_order


def _is_as_logged(table: snapshot.Table, logged: Json) -> bool:
    outcome = Outcome(logged["places"], logged["scores"], logged["absent"])
    return tuple(logged["entrants"]) == table.entrants and _gives(table, outcome)


def _gives(table: snapshot.Table, outcome: Outcome) -> bool:
    return with_outcome(replace(table, absent=()), outcome) == table


def _places_problem(tournament: Tournament) -> str | None:
    stored = dict(tournament.entrants.exclude(final_place=None).values_list("pk", "final_place"))
    whole = snapshot_of(tournament)
    standings = catalog.standings(whole) if whole.entrants else []
    if tournament.status != Tournament.Status.FINISHED:
        return "it has final places, but has not ended" if stored else None
    if not catalog.is_over(whole):
        return "it ended with matches left to play"
    if stored != {standing.entrant: standing.place for standing in standings}:
        return "its final places do not follow from its results"
    return None
