"""What each entrant is told, on the overview and in their list of tournaments."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tournaments.building import (
    add_entrant,
    decide_round,
    make_tournament,
    open_tables,
    play_round,
    raise_revision,
)
from tests.tournaments.public.shown import html_of, shown, words
from tournaments.engine import control, length, results, start
from tournaments.models import LogEntry, Tournament

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana(client, make_user):
    client.force_login(user := make_user("ana"))
    return user


def listed(client):
    return words(client.get("/tournaments/").text)


@pytest.mark.parametrize(("system", "options"), [("knockout", {}), ("lives", {"lives": 1})])
def test_whoever_is_out_is_told_so_at_once_and_later_their_place(client, ana, system, options):
    tournament = make_tournament(system, [*"ABC", ana], started=True, format_options=options)
    assert "Withdraw" in shown(client, "page", tournament)
    assert "You are still in" in listed(client)
    decide_round(tournament)
    page = shown(client, "page", tournament)
    assert "You are out" in page
    assert "Withdraw" not in page
    assert "You are out" in listed(client)
    while play_round(tournament):
        pass
    place = tournament.entrants.get(members__user=ana).final_place
    assert f"You finished No. {place}" in shown(client, "page", tournament)
    assert "Your tournaments" in listed(client)
    assert f"Copa del bar You finished No. {place}" in listed(client)


def test_a_beaten_semi_finalist_who_plays_for_third_place_is_still_in(client, ana):
    tournament = make_tournament(
        "knockout", [*"ABC", ana], started=True, format_options={"third_place": True}
    )
    decide_round(tournament)
    assert "You are still in. What comes next" in shown(client, "page", tournament)


@pytest.mark.parametrize(
    ("status", "said"),
    [
        ("waiting", "On the waiting list"),
        ("incomplete", "You need a partner"),
        ("entered", "You have a place"),
    ],
)
def test_the_list_says_whether_you_have_a_place(client, ana, status, said):
    tournament = make_tournament()
    add_entrant(tournament, ana, status=status)
    assert f"Copa del bar {said}" in listed(client)


def test_the_list_says_that_it_started_without_you(client, ana):
    add_entrant(tournament := make_tournament(capacity=4), ana, status="waiting")
    start.start(tournament_id=tournament.pk)
    assert "It started without you" in listed(client)


def test_a_cancelled_tournament_stays_in_its_own_peoples_lists_and_says_why(client, ana):
    tournament = make_tournament(entrants=[ana, "B"], started=True)
    control.cancel(tournament_id=tournament.pk, by=tournament.organiser)
    Tournament.objects.update(cancel_reason="No <b>light</b>")
    raise_revision(tournament)
    for user in (ana, tournament.organiser):
        client.force_login(user)
        assert "Copa del bar Cancelled No <b>light</b>" in listed(client).partition("Your tournaments")[2]
    assert "This tournament was cancelled. No <b>light</b>" in shown(client, "page", tournament)
    assert "No <b>light</b>" in shown(client, "screen", tournament)

    long_ago = timezone.now() - timedelta(days=8)
    Tournament.objects.update(starts_at=long_ago)
    LogEntry.objects.update(at=long_ago)
    assert "Your tournaments" not in listed(client)
    assert "Copa del bar Cancelled" in listed(client).partition("Past tournaments")[2]
    client.logout()
    assert "Copa del bar" not in listed(client)


def test_one_that_had_too_few_entrants_says_so(client, ana):
    tournament = make_tournament(entrants=[ana], online=True)
    start.start(tournament_id=tournament.pk)
    assert "There were too few entrants." in listed(client)
    assert "There were too few entrants." in shown(client, "page", tournament)


def test_whoever_missed_a_round_can_say_from_the_overview_that_they_are_back(client, ana):
    tournament = make_tournament("swiss", [ana, *"BCD"], online=True, started=True)
    table = open_tables(tournament)[0]
    absent = [tournament.entrants.get(members__user=ana).pk]
    results.enter(table_id=table.pk, by=tournament.organiser, outcome=results.Outcome([2, 1], None, absent))
    assert "You missed a round" in listed(client)
    assert "ana Away" in shown(client, "standings", tournament)
    action = re.search(r'action="([^"]+/back/)"', html_of(client, "page", tournament))
    client.post(action[1])
    assert "You are still in. What comes next" in shown(client, "page", tournament)
    assert "Away" not in shown(client, "standings", tournament)


def test_an_early_finish_is_said_and_gives_everyone_their_place(client, ana):
    tournament = make_tournament("swiss", [ana, *"BCD"], rounds_played=1, format_options={"rounds": 3})
    length.finish_now(tournament_id=tournament.pk, by=tournament.organiser)
    for page in ("page", "screen"):
        assert "It was finished early" in shown(client, page, tournament)
    assert "You finished No. 1" in shown(client, "page", tournament)
    assert "of 3" not in shown(client, "rounds", tournament)
