"""What must hold of a stored tournament, whatever was done to it and undone."""

import csv
import json
from collections import Counter
from io import StringIO

from django.test import RequestFactory

from tests.tournaments.building import fresh
from tournaments.engine import audit, journal, log
from tournaments.engine.snapshot import snapshot_of
from tournaments.formats import catalog
from tournaments.models import Place, Table
from tournaments.public import exports
from tournaments.reading.latest import board_of


def rows_of(tournament):
    """All but the log. Online, what an undo has to leave otherwise is left out too."""
    found = {
        kind.__name__: journal.read(kind.objects.filter(**{path: tournament.pk}))
        for kind, path in journal.KINDS.items()
    }
    if tournament.online:
        own = found["Tournament"][tournament.pk]
        own |= {"held_at": None, "status": own["status"].replace("paused", "running")}
        for table in Table.objects.filter(decided_at=None, match__started_at=None):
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
    assert all(log.wording(entry, board.entrants) for entry in tournament.log.all()[:3])
    if not board.has_started:
        assert not tournament.rounds.exists()
        assert not tournament.entrants.exclude(first_round=None).exists()
        return
    assert board.event == snapshot_of(tournament)
    _check_draws(tournament, board.event)
    _check_results(tournament, export)
    _check_standings(tournament, board, export)
    _check_brackets(board, export)


def _download(view, tournament):
    request = RequestFactory().get("/")
    request.user = tournament.organiser
    return view(request, tournament.pk).content.decode("utf-8-sig")


def _sheet(view, tournament):
    return list(csv.DictReader(StringIO(_download(view, tournament))))


def _check_draws(tournament, event):
    assert [each.seed for each in event.entrants] == list(range(1, len(event.entrants) + 1))
    assert [each.number for each in event.rounds] == list(range(1, tournament.rounds.count() + 1))
    assert all(table.places for each in event.rounds[:-1] for table in each.tables)
    for each in event.entrants:
        assert each.first_round <= len(event.rounds) + 1
        assert (each.last_round or 0) <= len(event.rounds)
    if not tournament.online:
        waiting = Place.objects.filter(table__isnull=False, table__decided_at=None)
        assert not waiting.filter(absent=True, entrant__status="entered").exists()
        if not tournament.log.filter(
            act="cleared", undone=False
        ).exists():  # a table that a leaver had played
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


def _check_brackets(board, export):
    brackets = board.reckoning.brackets
    drawn = [box for each in brackets for column in each.columns for box in column.boxes if box.table]
    for box in drawn:
        table = export["rounds"][box.round_number - 1]["tables"][box.table_index]
        assert [seat.entrant for seat in box.seats if seat.entrant] == table["entrants"]
        assert list(box.table.places or ()) == (table["places"] or [])
    if brackets and not board.reckoning.groups:
        assert len(drawn) == sum(len(each["tables"]) for each in export["rounds"])
    if export["status"] == "finished" and brackets:
        final = [each for each in brackets if each.part in ("main", "grand-final") and each.columns][-1]
        champions = {seat.entrant for seat in final.columns[-1].boxes[0].seats if seat.through}
        assert champions <= {each["entrant"] for each in export["standings"] if each["place"] == 1}
