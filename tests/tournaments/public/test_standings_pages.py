"""What the pages say of a league's order, and of who is on the podium."""

import pytest

from tests.tournaments.building import make_tournament, open_tables, play_round
from tournaments.engine import results
from tournaments.engine.snapshot import table_of

pytestmark = pytest.mark.django_db


def enter(tournament, table, *outcome):
    results.enter(table_id=table.pk, by=tournament.organiser, outcome=results.Outcome(*outcome))


def test_the_working_of_a_direct_encounter_shows_the_step_that_decided_it(client):
    tournament = make_tournament("round-robin", 2, started=True)
    enter(tournament, open_tables(tournament)[0], [1, 1], [20, 13])
    entrant = tournament.entrants.get(seed=1).pk
    page = client.get(f"{tournament.get_absolute_url()}working/{entrant}/?figure=direct_encounter").text
    assert "Difference in the direct encounter</th><td>7</td>" in page


def test_the_podium_leaves_out_whoever_played_no_match(client):
    tournament = make_tournament("knockout", 4, started=True)
    table = open_tables(tournament)[0]
    enter(tournament, table, [1, 1], None, table_of(table).entrants)
    assert play_round(tournament) is None
    page = client.get(tournament.get_absolute_url()).text
    assert "podium-2" in page
    assert "podium-3" not in page
