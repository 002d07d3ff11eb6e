"""The online organiser's whole job, which ends at "Publish", and a player's evening after it."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.matches.models import MatchTarget
from tests.browser.table_page import TablePage
from tournaments.models import Tournament

pytestmark = pytest.mark.services


@pytest.fixture
def short_matches(site):
    target = MatchTarget.objects.get(game="escoba", value=1)
    yield
    target.delete()


def test_an_online_tournament_runs_from_publishing_to_the_podium(short_matches, visit, make_user):
    organiser, player = make_user(), make_user()
    desk = visit("/tournaments/new/", user=organiser)
    desk.get_by_label("Name", exact=True).fill("Copa de Reyes")
    desk.get_by_role("group", name="Points to win").get_by_label("One hand").check()
    desk.get_by_text("Format: Swiss").click()
    desk.get_by_role("radio", name="Lose once").check()
    desk.get_by_text("More options").click()
    desk.get_by_label("Fill up with bots to").fill("2")
    desk.get_by_role("button", name="Publish").click()
    expect(desk.get_by_role("heading", level=1)).to_have_text("Copa de Reyes")
    desk.close()

    page = visit("/tournaments/", user=player)
    page.get_by_role("link", name="Copa de Reyes").click()
    page.get_by_role("button", name="Enter the tournament").click()
    expect(page.get_by_role("button", name="Enter the tournament")).to_have_count(0)
    page.get_by_role("link", name="History").click()

    tournament = Tournament.objects.filter(organiser=organiser)
    assert tournament.get().due_at == tournament.get().starts_at
    tournament.update(starts_at=timezone.now(), due_at=timezone.now())  # the evening comes
    expect(page.get_by_role("heading", level=1)).to_have_text("Round 1 · Copa de Reyes")
    expect(page.locator("#limit")).to_contain_text("29:")

    table = TablePage(page)
    my_turn = page.locator(".moves button").first
    while True:
        my_turn.or_(table.result).wait_for()
        if table.result.count():
            break
        version = table.version
        table.play_escoba()
        table.wait_for_version(version + 1)

    expect(table.button("Rematch")).to_be_hidden()
    won = "You win!" in table.result.inner_text()
    page.get_by_label("After the match").get_by_role("link", name="Back to the tournament").click()
    expect(page.locator(".podium-1" if won else ".podium-2")).to_contain_text(player.username)
