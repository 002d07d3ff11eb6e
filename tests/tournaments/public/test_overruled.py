"""Where an organiser's result replaces an online match's, every page shows both, and who decided."""

import json

import pytest

from accounts.personal_data import delete_account
from games.matches.play import leaving
from games.matches.setup import seating
from tests.tournaments.building import make_tournament, open_tables
from tests.tournaments.public.shown import html_of, sheet, shown
from tournaments.engine import corrections, results
from tournaments.engine.advance import advance

pytestmark = pytest.mark.django_db

PAGES = ["page", "rounds", "bracket", "crosstable", "screen"]


@pytest.fixture
def playing(make_user):
    players = [make_user("ana"), make_user("bea")]
    tournament = make_tournament("double-knockout", players, online=True, organiser=make_user("olga"))
    advance(tournament.pk)
    (table,) = open_tables(tournament)
    for user in players:
        seating.get_ready(match_id=table.match_id, user_id=user.pk, cut=user.username)
    return tournament, table, players


def test_a_changed_result_shows_beside_the_one_that_was_played(client, playing):
    tournament, table, (_, bea) = playing
    leaving.resign(match_id=table.match_id, user_id=bea.pk)
    advance(tournament.pk)
    played = json.loads(html_of(client, "export", tournament))["rounds"][0]["tables"][0]
    whose = {"table_id": table.pk, "by": tournament.organiser}
    corrections.correct(**whose, outcome=results.Outcome([2, 1], [5, 21]))

    said = "Result changed by olga. As played: No. 1 ana (0), No. 2 bea (0)."
    assert [page for page in PAGES if said not in shown(client, page, tournament)] == []
    assert [(row["Place"], row["Note"]) for row in sheet(client, "results", tournament)] == [
        ("2", said),
        ("1", said),
    ]
    exported = json.loads(html_of(client, "export", tournament))["rounds"][0]["tables"][0]
    assert (exported["places"], exported["played"]["places"], exported["decided_by"]) == (
        [2, 1],
        [1, 2],
        "olga",
    )
    assert "/replay/" in html_of(client, "rounds", tournament)

    corrections.correct(**whose, outcome=results.Outcome(played["places"], played["scores"]))
    assert "Result changed" not in shown(client, "rounds", tournament)


def test_an_awarded_result_says_who_gave_it_for_as_long_as_they_have_an_account(client, playing):
    tournament, table, _ = playing
    results.enter(table_id=table.pk, by=tournament.organiser, outcome=results.Outcome([2, 1]))
    assert [page for page in PAGES if "Result given by olga." not in shown(client, page, tournament)] == []
    assert "/replay/" not in html_of(client, "rounds", tournament)
    delete_account(tournament.organiser)
    assert "Result given by Deleted player." in shown(client, "rounds", tournament)
