"""Tournament pages keep up by themselves, and ask for nothing."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.table_page import TablePage
from tests.tournaments.building import decide_round, make_tournament
from tournaments.desk import organisers
from tournaments.entry import lineups, registration
from tournaments.models import Tournament


def test_news_keeps_the_name_looked_for_and_the_own_row_and_takes_no_request(site, visit, make_user):
    ana = make_user()
    tournament = make_tournament(entrants=[*(f"Name {n}" for n in range(17)), ana], started=True)
    page = visit(f"{tournament.get_absolute_url()}standings/", user=ana)
    page.get_by_role("searchbox").fill(ana.username.upper())
    page.wait_for_load_state("networkidle")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    decide_round(tournament)
    expect(page.locator("tr.own td").last).to_have_text("-3")
    expect(page.locator("tbody tr:visible")).to_have_count(1)
    assert asked == []


def test_an_entry_follows_the_news_and_keeps_what_was_typed_and_opened(site, visit, make_user):
    ana = make_user()
    soon = timezone.now() + timedelta(hours=1)
    tournament = make_tournament(entrants=0, options={"seats": 4, "teams": True}, starts_at=soon)
    registration.enter(tournament_id=tournament.pk, user=ana)
    page = visit(tournament.get_absolute_url(), user=ana)
    page.get_by_label("Your partner").fill("Luis")
    page.get_by_text("Withdraw from the tournament").click()
    lineups.invite_partner(tournament_id=tournament.pk, user=ana, username=make_user().username)
    expect(page.get_by_text("has not answered the invitation yet")).to_be_visible()
    expect(page.get_by_label("Your partner")).to_have_value("Luis")
    expect(page.get_by_role("button", name="Yes, withdraw me")).to_be_visible()
    page.locator("[name=no_account]").click()  # a form that came as news has this page's token
    expect(page.get_by_text("You have a place")).to_be_visible()


def test_the_desk_says_when_its_organiser_is_dismissed(site, visit, make_user):
    tournament, helper = make_tournament(started=True), make_user()
    whose = {"tournament_id": tournament.pk, "by": tournament.organiser}
    organisers.appoint(**whose, name=helper.username)
    page = visit(f"{tournament.get_absolute_url()}desk/", user=helper)
    decide_round(tournament)
    expect(page.get_by_role("button", name="Draw round 2")).to_be_visible()
    organisers.dismiss(**whose, user_id=helper.pk)
    expect(page.locator("#stale [data-when=ended]")).to_be_in_viewport()


def test_the_big_screen_says_when_it_is_stale_and_then_catches_up(site, visit, complaints):
    tournament = make_tournament(started=True)
    page = visit(f"{tournament.get_absolute_url()}screen/")
    page.context.set_offline(True)
    expect(page.locator("#stale [data-when=lost]")).to_be_in_viewport()
    decide_round(tournament)
    page.context.set_offline(False)
    expect(page.get_by_text("Every result is in.")).to_be_visible()
    expect(page.locator("#stale [data-when=lost]")).to_be_hidden()
    complaints[:] = [line for line in complaints if "ERR_INTERNET_DISCONNECTED" not in line]


@pytest.mark.parametrize("game", ["escoba", "mentiroso"])
def test_a_waiting_entrant_has_the_tables_files_before_the_call(site, visit, make_user, game):
    ana, later = make_user(), timezone.now() + timedelta(hours=1)
    tournament = make_tournament(entrants=[ana, "Bot"], game=game, online=True, starts_at=later)
    page = visit("about:blank", user=ana)
    asked = []
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    page.goto(tournament.get_absolute_url(), wait_until="networkidle")
    ahead = set(asked)
    Tournament.objects.filter(pk=tournament.pk).update(starts_at=timezone.now(), due_at=timezone.now())
    TablePage(page).hand.first.wait_for()
    assert {path for path in asked if path.startswith("/static/")} - ahead == set()
