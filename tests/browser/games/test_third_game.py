"""A game with nothing but its rules and a minimal page module gets the whole site."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.table_page import TablePage
from tests.conftest import redis_slot
from tests.running_site import REDIS_URL, Site
from tournaments.models import Tournament


@pytest.fixture
def site(tmp_path, django_db_blocker):
    site = Site(tmp_path, slot=redis_slot(1))
    site.env["DJANGO_SETTINGS_MODULE"] = "tests.third_game.settings"
    if REDIS_URL:
        site.run("migrate")  # which `serve` does by itself
    with site, site.watched(django_db_blocker):
        yield site


def play_to_the_end(table):
    my_turn = table.prompt.get_by_text("Show a card.")
    while True:
        my_turn.or_(table.result).first.wait_for()
        if table.result.count():
            return
        version = table.version
        table.hand.first.click()
        table.wait_for_version(version + 1)


def test_it_gets_a_lobby_entry_a_table_a_bot_history_a_replay_and_a_tournament(visit, make_user):
    ana = make_user()
    page = visit("/", user=ana)
    table = TablePage(page)
    page.get_by_role("region", name="Alta", exact=True).get_by_role("button", name="Play a bot now").tap()
    expect(table.root).to_contain_text("random")
    expect(table.hand).to_have_count(3)
    expect(table.prompt).to_contain_text("Show a card.")
    expect(page.locator("#hint")).to_be_hidden()
    play_to_the_end(table)

    page.goto("/")
    page.get_by_role("link", name="History").click()
    expect(page.locator(".past-match")).to_contain_text("Alta · 2 players")
    page.get_by_role("link", name="against Random bot").click()
    expect(table.hand).to_have_count(3)
    table.press("Next move")
    expect(table.felt.locator(".playing-card")).to_have_count(1)
    table.press("Next hand")
    expect(table.sheet).to_contain_text("Score of hand 1")
    expect(page.get_by_role("heading", name="Match review")).to_have_count(0)
    page.get_by_role("link", name="Check this deal").click()
    expect(page.locator("#verdict h2")).to_have_text("This deal checks out")

    page.goto("/tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Copa Alta")
    page.get_by_role("radio", name="Alta", exact=True).check()
    page.get_by_text("Format: Swiss").click()
    page.get_by_role("radio", name="Lose once").check()
    page.get_by_text("More options").click()
    page.get_by_label("Fill up with bots to").fill("2")
    levels = page.get_by_role("group", name="Level of the bots").get_by_role("radio")
    expect(levels).to_have_count(1)
    page.get_by_role("button", name="Publish").click()
    page.get_by_role("button", name="Enter the tournament").click()
    expect(page.get_by_role("button", name="Enter the tournament")).to_have_count(0)
    page.get_by_role("link", name="History").click()
    Tournament.objects.update(starts_at=timezone.now(), due_at=timezone.now())  # the evening comes
    expect(page.get_by_role("heading", level=1)).to_have_text("Round 1 · Copa Alta")
    play_to_the_end(table)
    won = "You win!" in table.result.inner_text()
    page.get_by_label("After the match").get_by_role("link", name="Back to the tournament").click()
    expect(page.locator(".podium-1" if won else ".podium-2")).to_contain_text(ana.username)
