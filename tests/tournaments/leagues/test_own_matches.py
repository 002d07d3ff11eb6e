"""A match's page, from each side."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.feeds import pushed
from tests.tournaments.building import league, raise_revision
from tests.tournaments.leagues.sides import Side, both_sides, first_table, link_of
from tournaments.engine import control
from tournaments.leagues.access import FORMS
from tournaments.models import Table

pytestmark = pytest.mark.django_db


def in_days(days):
    return f"{timezone.localtime() + timedelta(days=days):%Y-%m-%d}T19:30"


@pytest.fixture(params=["link", "account"])
def sides(request, make_user):
    by_account = request.param == "account"
    made = league([make_user(), make_user()] if by_account else 2, legs=2)
    return both_sides(first_table(made), by_account=by_account)


def test_one_side_sends_a_result_and_the_other_confirms_it(sides):
    home, away = sides
    said = f"{home.entrant} beat {away.entrant} (21\N{EN DASH}\N{WORD JOINER}15)"
    assert f"The result that you sent{said}" in home.sends("result/", verdict="first", score0=21, score1=15)
    assert "Confirm the result" in away.reads(away.home)
    confirming = away.form_with("confirm")
    assert "Match lost" in away.sends(**confirming)
    assert away.sends(**confirming) == away.reads()
    assert "Match won 21\N{EN DASH}15" in home.reads(home.home)
    assert "Match lost 15\N{EN DASH}21" in away.reads(away.home)
    assert "already has its result" in away.sends("result/", verdict="second")


def test_a_result_that_changed_under_the_thumb_is_not_confirmed(sides):
    home, away = sides
    home.sends("result/", verdict="second")
    confirming = away.form_with("confirm")
    home.sends("result/", verdict="first")
    assert "has changed their report" in away.sends(**confirming)
    assert not Table.objects.exclude(decided_at=None).exists()


def test_two_results_that_differ_are_a_dispute_which_either_side_can_end(sides):
    home, away = sides
    home.sends("result/", verdict="first")
    assert "Object without giving a result" in away.reads(away.match + "result/")
    assert "in dispute" in away.sends("result/", verdict="second")
    assert "Match lost" in home.taps("confirm")


def test_an_objection_and_taking_a_result_back(sides):
    home, away = sides
    home.sends("result/", verdict="first")
    assert "in dispute" in away.sends(act="object")
    assert "Propose a time" in home.taps("take_back")


def test_a_time_is_proposed_declined_and_agreed(sides):
    home, away = sides
    assert "You have proposed" in home.sends("time/", at=in_days(2))
    assert "propose" not in away.taps("decline_time")
    away.sends("time/", at=in_days(3))
    assert "Agreed for" in home.taps("accept_time")
    agreed = first_table(home.entrant.tournament).agreed_at
    assert f"{timezone.localtime(agreed):%Y-%m-%dT%H:%M}" == in_days(3)


def test_a_refused_form_says_why_and_keeps_what_was_typed():
    home = Side(first_table(league()), 0)
    late = home.client.post(home.match + "time/", {"at": in_days(30)}).text
    assert "must be played by" in late
    assert in_days(30) in late
    upside_down = home.client.post(
        home.match + "result/", {"verdict": "first", "score0": 3, "score1": 21}
    ).text
    assert "A better place has a lower score" in upside_down
    assert 'value="21"' in upside_down
    for nonsense in ({}, {"act": "win"}, {"act": "accept_time"}, {"act": "accept_time", "at": "soon"}):
        assert "not understood" in home.sends(**nonsense)


def test_playing_online_takes_both_accounts_and_a_link_will_not_do(make_user):
    table = first_table(league([make_user(), make_user()]))
    (home, away), holder = both_sides(table, by_account=True), Side(table, 1)
    assert "You have offered to play online, by turns" in home.sends(act="offer", pace="slow")
    assert "Log in to play online" in holder.reads()
    for act in ("offer", "accept_offer"):
        assert "log in with your own account" in holder.sends(act=act, pace="slow")
    accepted = away.client.post(away.match, away.form_with("accept_offer"))
    table.refresh_from_db()
    assert accepted.url == table.match.get_absolute_url()
    assert "Go to your table" in home.reads()


def test_the_next_match_is_the_one_that_waits_for_an_answer_and_then_the_soonest(make_user):
    made = league([ana := make_user("ana"), "B", "C", "D"])
    first, _, third = Table.objects.filter(places__entrant__members__user=ana).order_by("round__number")

    def ana_and_rival(table):
        return sorted(both_sides(table), key=lambda side: str(side.entrant) != "ana")

    def next_for(user):
        return pushed(user, "next-fixture", made.pk, "own")

    assert "Matchday 1" in next_for(ana)
    ana_and_rival(first)[0].sends("result/", verdict="first")
    assert "Matchday 2" in next_for(ana)
    ana_and_rival(third)[1].sends("time/", at=in_days(17))
    assert "Matchday 3" in next_for(ana)
    assert next_for(make_user()) == ""


def test_a_link_before_the_start_and_after_leaving_or_a_cancellation(client):
    made = league()
    home, away = both_sides(first_table(made))
    control.withdraw(entrant_id=home.entrant.pk, by=made.organiser)
    assert "You withdrew" in home.reads(home.home)
    assert "Void" in away.reads()
    control.cancel(tournament_id=made.pk, by=made.organiser)
    assert "Not played" in away.reads(away.home)

    waiting = league(started=False).entrants.first()
    assert "The first matchday is on" in client.get(link_of(waiting).get_absolute_url()).text


def test_a_links_page_shows_the_announcements():
    home = Side(first_table(made := league()), 0)
    home.reads(home.home)
    made.announcements.create(author=made.organiser, text="El bar cierra el lunes")
    raise_revision(made)
    assert "El bar cierra el lunes" in home.reads(home.home)


def test_a_longer_calendar_takes_no_more_queries(django_assert_num_queries):
    for entrants in (3, 8):
        home = Side(first_table(league(entrants, legs=2)), 0)
        home.reads(home.home)
        with django_assert_num_queries(3):
            home.reads(home.home)


def test_a_link_sends_only_so_many_forms():
    home, away = both_sides(first_table(league()))
    for _ in range(FORMS.limit):
        FORMS.spend(home.link.key)
    assert home.client.post(home.match, {"act": "take_back"}).status_code == 429
    assert away.client.post(away.match, {"act": "take_back"}).status_code == 302


@pytest.mark.parametrize(("target", "is_said"), [(21, True), (11, False)])
def test_a_rated_league_says_so_if_a_match_by_turns_would_not_count(make_user, target, is_said):
    made = league([make_user(), make_user()], rated=True, options={"target": target})
    home, away = both_sides(first_table(made), by_account=True)
    pages = [home.reads(), home.reads(made.get_absolute_url()), home.sends(act="offer", pace="slow")]
    said = "At this league's target, a match by turns does not count for ratings."
    assert [said in page for page in [*pages, away.reads()]] == [is_said] * 4


def test_changing_a_result_starts_from_ones_own_scores(sides):
    home, _ = sides
    home.sends("result/", verdict="second", score0=12, score1=21)
    boxes = [
        re.findall(r'name="score\d" value="(\d+)"', each.client.get(f"{each.match}result/").text)
        for each in sides
    ]
    assert boxes == [["12", "21"], []]
