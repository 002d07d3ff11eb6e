"""What c2e39bc awarded and drew stands. The expected places here are the ones that it gives."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from tests.tournaments.building import fresh, make_tournament, open_tables, play_round, raise_revision
from tests.tournaments.formats.test_absence import missing
from tests.tournaments.formats.test_leagues import CASES, result_in
from tournaments.engine import control, results, rounds
from tournaments.engine.audit import problem_with
from tournaments.engine.export import export_of
from tournaments.formats import snapshot
from tournaments.models import Tournament
from tournaments.reading.board import Board

pytestmark = pytest.mark.django_db

keep_earlier_rules = import_module("tournaments.migrations.0002_keep_what_was_awarded").keep_earlier_rules


def upgraded(system, size, result, rounds_played, **plan):
    """Played by the earlier rules, stored with no word of them, and migrated."""
    earlier = {"simple_league": True, "lenient_absence": True}
    tournament = make_tournament(system, size, started=True, format_options=plan | earlier)
    for _ in range(rounds_played):
        for table in open_tables(tournament):
            sides = {place.entrant.seed: place.entrant_id for place in table.places.all()}
            ended = result(snapshot.Table(entrants=tuple(sides)))
            outcome = results.Outcome(ended.places, ended.scores, [sides[each] for each in ended.absent])
            results.enter(table_id=table.pk, by=tournament.organiser, outcome=outcome)
        rounds.draw_next(tournament_id=tournament.pk)
    Tournament.objects.update(format_options=plan)
    keep_earlier_rules(apps, None)
    raise_revision(tournament)
    return fresh(tournament)


def seeds_in_order(tournament):
    """Once the pages' reading, the export and the audit are seen to agree."""
    assert problem_with(fresh(tournament)) is None
    board = Board(fresh(tournament))
    order = [row.entrant for row in board.reckoning.standings]
    assert order == [row["entrant"] for row in export_of(fresh(tournament))["standings"]]
    return [board.entrants[each].seed for each in order]


def seeds_at_open_tables(tournament):
    return [[place.entrant.seed for place in table.places.all()] for table in open_tables(tournament)]


def test_a_finished_league_keeps_its_places(client):
    tournament = upgraded("round-robin", 4, result_in(CASES["three-way"]), 3)
    assert seeds_in_order(tournament) == [2, 1, 3, 4]
    page = client.get(reverse("tournaments:standings", args=[tournament.pk])).text
    assert page.index("Player 2") < page.index("Player 1") < page.index("Player 3")
    control.disqualify(entrant_id=tournament.entrants.get(seed=4).pk, by=tournament.organiser)
    assert seeds_in_order(tournament) == [2, 1, 3, 4]
    tournament.entrants.filter(seed=1).update(final_place=1)
    assert problem_with(fresh(tournament)) == "its final places do not follow from its results"


def test_a_league_under_way_takes_the_present_rules():
    tournament = upgraded("round-robin", 4, result_in(CASES["three-way"]), 2)
    assert tournament.format_options == {}


def test_a_knockout_drawn_from_groups_stays_as_drawn():
    tournament = upgraded("groups-knockout", 4, result_in(CASES["three-way"]), 3)
    assert seeds_at_open_tables(tournament) == [[2, 1]]
    assert not tournament.plan.lenient_absence
    assert play_round(tournament) is None
    assert seeds_in_order(tournament) == [1, 2, 3, 4]


def test_an_absentee_who_was_drawn_again_plays_on():
    tournament = upgraded("knockout", 4, missing(1, 4), 1)
    assert seeds_at_open_tables(tournament) == [[1, 2]]
    assert play_round(tournament) is None
    assert seeds_in_order(tournament) == [1, 2, 3, 4]


def test_a_mere_walkover_keeps_no_earlier_rule():
    assert upgraded("knockout", 4, missing(4), 1).format_options == {}


def test_a_finished_knockout_keeps_an_absentees_place():
    assert seeds_in_order(upgraded("knockout", 4, missing(1, 4), 2)) == [2, 1, 3, 4]
