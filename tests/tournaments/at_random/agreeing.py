"""What must hold of a stored tournament, whatever was done to it and undone."""

import csv
import json
from collections import Counter
from io import StringIO

from django.test import RequestFactory

from games.matches.models import Match
from tests.tournaments.building import fresh
from tournaments.engine import audit, journal, log
from tournaments.engine.snapshot import snapshot_of
from tournaments.formats import catalog
from tournaments.formats.league import is_play_off
from tournaments.models import Place, Table
from tournaments.public import exports
from tournaments.reading.latest import board_of
from tournaments.roster.table import table_of


def rows_of(tournament):
    """All but the log. Where the site acts, what an undo has to leave otherwise is left out too."""
    found = {
        kind.__name__: journal.read(kind.objects.filter(**{path: tournament.pk}))
        for kind, path in journal.KINDS.items()
    }
    if tournament.online or tournament.over_weeks:
        own = found["Tournament"][tournament.pk]
        own |= {"held_at": None, "status": own["status"].replace("paused", "running")}
        # In a league even a match under way can be stopped, and an undo leaves it to be played again.
        undecided = Table.objects.filter(decided_at=None)
        for table in undecided if tournament.over_weeks else undecided.filter(match__started_at=None):
            found["Table"][table.pk]["match_id"] = None
    return {
        (kind, pk, name): value
        for kind, rows in found.items()
        for pk, row in rows.items()
        for name, value in row.items()
    }


def check_all_agree(tournament):
    tournament = fresh(tournament)
    assert audit.problem_with(tournament) is None
    board = board_of(tournament, at_once=True)
    export = json.loads(_download(exports.whole, tournament))
    assert not Match.objects.filter(status__in=Match.UNFINISHED).exclude(
        tournament_table__in=Table.objects.filter(decided_at=None)
    )
    assert all(log.wording(entry, board.entrants) for entry in tournament.log.all()[:3])
    if tournament.season:
        _check_season(tournament, export)
    if not board.has_started:
        assert not tournament.rounds.exists()
        assert not tournament.entrants.exclude(first_round=None).exists()
        return
    assert board.event == snapshot_of(tournament)
    _check_draws(tournament, board.event)
    _check_results(tournament, export)
    _check_standings(tournament, board, export)
    _check_brackets(board, export)
    if tournament.over_weeks and not tournament.plan.cut_short:
        _check_league_points(tournament, export)


def _download(view, tournament):
    request = RequestFactory().get("/")
    request.user = tournament.organiser
    return view(request, tournament.pk).content.decode("utf-8-sig")


def _sheet(view, tournament):
    return list(csv.DictReader(StringIO(_download(view, tournament))))


def _check_draws(tournament, event):
    assert [each.seed for each in event.entrants] == list(range(1, len(event.entrants) + 1))
    assert [each.number for each in event.rounds] == list(range(1, tournament.rounds.count() + 1))
    if not tournament.over_weeks or is_play_off(event.rounds[-1]):
        assert all(table.places for each in event.rounds[:-1] for table in each.tables)
    for each in event.entrants:
        assert each.first_round <= len(event.rounds) + 1
        assert (each.last_round or 0) <= len(event.rounds)
    if not tournament.online:
        waiting = Place.objects.filter(table__isnull=False, table__decided_at=None)
        assert not waiting.filter(absent=True, entrant__status="entered").exists()
        # A leaver may have played a table whose result was cleared, or whose report was taken back.
        if not tournament.over_weeks and not tournament.log.filter(act="cleared", undone=False).exists():
            assert (
                not waiting.filter(absent=False, table__reports=None)
                .exclude(entrant__status="entered")
                .exists()
            )
    if event.rounds and tournament.format == "swiss" and not tournament.online and not tournament.finished_at:
        last = event.rounds[-1]
        due = {
            each.id for each in event.entrants if each.first_round <= last.number and each.last_round is None
        }
        assert due <= {*last.byes, *(each for table in last.tables for each in table.entrants)}


def _check_results(tournament, export):
    names = {each["id"]: each["name"] for each in export["entrants"]}
    exported = Counter(
        (round_["number"], names[entrant], table["places"] and table["places"][side])
        for round_ in export["rounds"]
        for table in round_["tables"]
        for side, entrant in enumerate(table["entrants"])
    )
    for each in export["rounds"]:
        exported.update((each["number"], names[pk], None) for pk in each["byes"] + each.get("unplayed", []))
    stored = Place.objects.values_list("round__number", "entrant", "place")
    assert exported == Counter((number, names[entrant], place) for number, entrant, place in stored)
    sheet = _sheet(exports.results, tournament)
    assert exported == Counter(
        (int(row["Round"]), row["Name"], int(row["Place"] or 0) or None) for row in sheet
    )


def _check_standings(tournament, board, export):
    if not board.event.rounds:
        return
    names = {each.pk: str(each) for each in tournament.entrants.prefetch_related("members__user")}
    places = [(each.entrant, each.place) for each in catalog.standings(board.event)]
    assert places == [(each.entrant, each.place) for each in board.reckoning.standings]
    assert places == [(each["entrant"], each["place"]) for each in export["standings"]]
    sheet = _sheet(exports.standings, tournament)
    assert [(names[entrant], place) for entrant, place in places] == [
        (row["Name"], int(row["Place"])) for row in sheet
    ]


def _check_league_points(tournament, export):
    """Counted here from the tables alone, by the rule for leavers."""
    drawn = [table for each in export["rounds"] for table in each["tables"] if not table["slot"]]
    matchdays = sum(not each["tables"][0]["slot"] for each in export["rounds"])
    void = set()
    for leaver in tournament.entrants.filter(last_round__lte=matchdays):
        own = [table for table in drawn if leaver.pk in table["entrants"]]
        if 2 * sum(bool(table["places"]) and not table["absent"] for table in own) < len(own):
            void.add(leaver.pk)
    points = dict.fromkeys((each["id"] for each in export["entrants"]), 0)
    for table in drawn:
        if table["places"] and void.isdisjoint(table["entrants"]):
            for entrant, place in zip(table["entrants"], table["places"], strict=True):
                if place == 1 and entrant not in table["absent"]:
                    points[entrant] += 1 / table["places"].count(1)
    assert {each["entrant"]: each["points"] for each in export["standings"]} == points


def _check_brackets(board, export):
    brackets = board.reckoning.brackets
    drawn = [box for each in brackets for column in each.columns for box in column.boxes if box.table]
    for box in drawn:
        table = export["rounds"][box.round_number - 1]["tables"][box.table_index]
        assert [seat.entrant for seat in box.seats if seat.entrant] == table["entrants"]
        assert list(box.table.places or ()) == (table["places"] or [])
    if brackets and not board.reckoning.groups:
        exported = [table for each in export["rounds"] for table in each["tables"]]
        assert len(drawn) == sum(bool(table["slot"]) or not board.tournament.over_weeks for table in exported)
    if export["status"] == "finished" and brackets:
        final = [each for each in brackets if each.part in ("main", "grand-final") and each.columns][-1]
        champions = {seat.entrant for seat in final.columns[-1].boxes[0].seats if seat.through}
        assert champions <= {each["entrant"] for each in export["standings"] if each["place"] == 1}


def _check_season(tournament, export):
    """Its only event, which counts while it stands finished, for those who came and were not disqualified."""
    tables = [table for each in export["rounds"] for table in each["tables"] if table["places"]]
    came = {each for table in tables for each in table["entrants"] if each not in table["absent"]}
    scoring = came - {each["id"] for each in export["entrants"] if each["status"] == "disqualified"}
    scale = dict(enumerate([10, 8, 6, 5, 4, 3, 2], 1))
    expected = [
        (row["entrant"], scale.get(row["place"], 1))
        for row in export["standings"]
        for _ in range(tournament.entrant_size)
        if row["entrant"] in scoring and export["status"] == "finished"
    ]
    rows = table_of(tournament.season).rows
    assert [(row.person.entries[tournament.pk].entrant, row.points) for row in rows] == expected
